// Palms, switches, locks and scanners, whose state or whose losses come from the kernel.
#include <gtest/gtest.h>

#include <algorithm>

#include "tests/kernel/host.h"
#include "tests/kernel/virtual_device.h"

namespace inputbus::test {
namespace {

DeviceSpec palmAwarePanel() {
  return touchscreen().with({.axes = {{ABS_MT_TOOL_TYPE, {0, MT_TOOL_MAX}}, {ABS_MT_DISTANCE, {0, 10}}}});
}

TEST(Palms, AFingerThatBecomesOneIsCancelled) {
  VirtualDevice panel(palmAwarePanel());
  Host host;
  panel.send({id(1), atX(10), atY(20), kReport, axis(ABS_MT_TOOL_TYPE, MT_TOOL_PALM), kReport, atX(11),
              kReport, id(-1), kReport, slot(1), id(2), atX(30), atY(40)});
  const Lines heard = host.until("Test Panel: began 0 at 30,40");
  ASSERT_EQ(heard.size(), 4U);
  EXPECT_EQ(heard[1], "Test Panel: began 0 at 10,20");
  EXPECT_TRUE(heard[2].starts_with("Test Panel: cancelled 0 at 10,20")) << heard[2];
}

TEST(Palms, ASlotsToolAndDistanceAreKnownFromBeforeTheOpening) {
  VirtualDevice panel(palmAwarePanel());
  panel.send({id(1), axis(ABS_MT_TOOL_TYPE, MT_TOOL_PALM), slot(1), id(2), axis(ABS_MT_DISTANCE, 5), kReport,
              id(-1), slot(0), id(-1)});
  Host host;
  // The kernel sends neither value again.
  panel.send({id(3), atX(10), slot(1), id(4), atX(20), kReport, slot(2), id(5), atX(30)});
  EXPECT_EQ(host.until("Test Panel: began"), (Lines{"Test Panel: connected", "Test Panel: began 0 at 30,0"}));
}

TEST(Switches, GiveTheirStateAtTheOpeningAndThenEachChange) {
  VirtualDevice lid({.name = "Lid"}, {.switches = {SW_LID, SW_TABLET_MODE}});
  lid.send({{EV_SW, SW_LID, 1}});
  Host host;
  lid.send({{EV_SW, SW_LID, 0}, kReport, {EV_SW, SW_TABLET_MODE, 1}});
  EXPECT_EQ(host.until("Lid: switch 1 on"), (Lines{"Lid: connected", "Lid: switch 0 on", "Lid: switch 1 off",
                                                   "Lid: switch 0 off", "Lid: switch 1 on"}));
}

TEST(Locks, ThoseThatAreLitAtTheOpeningAreOn) {
  VirtualDevice keys(keyboard(), {.leds = {LED_CAPSL, LED_NUML}});
  keys.send({{EV_LED, LED_CAPSL, 1}, {EV_LED, LED_NUML, 1}});
  Host host({.grab = true});
  keys.type({KEY_A, KEY_KP1, KEY_CAPSLOCK, KEY_B});
  host.until("Test Keyboard: released KEY_B");
  EXPECT_EQ(host.getText(), "A1b");
}

class Scanner : public ::testing::Test {
 protected:
  void SetUp() override { host.until("Test Mouse: connected"); }

  VirtualDevice scanner{keyboard()};
  VirtualDevice pointer{mouse()};
  Host host{{.rules = {{.match = {.kind = DeviceKind::Keyboard}, .role = "scanner"}}}};
};

TEST_F(Scanner, GivesOneEventForACodeAndKeepsItsSeparator) {
  scanner.send({key(KEY_1, 1), kReport, key(KEY_1, 0), kReport, key(KEY_LEFTCTRL, 1), kReport,
                key(KEY_RIGHTBRACE, 1), kReport, key(KEY_RIGHTBRACE, 0), key(KEY_LEFTCTRL, 0), kReport,
                key(KEY_A, 1), kReport, key(KEY_A, 0), kReport, key(KEY_ENTER, 1), kReport,
                key(KEY_ENTER, 0)});
  EXPECT_EQ(host.until("Test Keyboard"), Lines{"Test Keyboard: scan 1\x1d"
                                               "a"});
}

TEST_F(Scanner, APauseEndsACode) {
  scanner.type({KEY_4, KEY_2});
  EXPECT_EQ(host.until("Test Keyboard"), Lines{"Test Keyboard: scan 42"});
}

TEST_F(Scanner, ACodeThatTheKernelDroppedPartOfFails) {
  host.whileDeviceThreadStalls([&] { pointer.send({rel(REL_X, 1)}); },
                               [&] { scanner.type(std::vector<std::uint16_t>(500, KEY_1)); });
  Lines heard = host.until("Test Keyboard: failed scan");
  scanner.type({KEY_ENTER});
  scanner.type({KEY_2, KEY_ENTER});
  std::ranges::copy(host.until("Test Keyboard: scan"), std::back_inserter(heard));
  EXPECT_EQ(heard.back(), "Test Keyboard: scan 2");
  EXPECT_EQ(std::ranges::count_if(
                heard, [](const std::string& line) { return line.starts_with("Test Keyboard: scan"); }),
            1);
}

}  // namespace
}  // namespace inputbus::test
