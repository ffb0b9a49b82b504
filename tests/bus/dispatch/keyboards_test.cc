// What keys type: keypads, locks, keyboards of several nodes, and compose sequences.

#include <gtest/gtest.h>

#include <cstdlib>

#include "tests/bus/rig.h"
#include "tests/bus/typing.h"

namespace inputbus::test {
namespace {

// NOLINTBEGIN(concurrency-mt-unsafe): no other thread reads the environment meanwhile.
class Variable {
 public:
  Variable(const char* name, const char* value) : _name(name) {
    if (const char* before = std::getenv(name)) _before = before;
    setenv(name, value, 1);
  }
  ~Variable() { _before ? setenv(_name, _before->c_str(), 1) : unsetenv(_name); }

 private:
  const char* _name;
  std::optional<std::string> _before;
};
// NOLINTEND(concurrency-mt-unsafe)

struct Desk : Rig {
  Desk() {
    const auto keys = EventListenerKeyboard::create();
    keys->onKeyPressed = [this](KeyCode, Event* event) {
      text += static_cast<EventKeyboard*>(event)->getText();
    };
    dispatcher.addEventListenerWithFixedPriority(keys, 1);
  }

  Producer keyboard(const std::string& layout, const std::string& options = "") {
    return bus.makeProducer("keyboard", {.input = {.layout = layout, .xkbOptions = options}});
  }

  std::string typed() {
    bus.flush();
    return std::exchange(text, {});
  }

  std::string text;
};

class Keyboards : public testing::Test, public Desk {};

TEST_F(Keyboards, APhonePadTypesItsCharactersInAnyLayout) {
  Producer pad = keyboard("fr");
  for (int code = 0x200; code <= 0x210; ++code) pad.post(RawKey{.pressed = true, .scanCode = code});
  EXPECT_EQ(typed(), "0123456789*#ABCD");
}

TEST_F(Keyboards, LocksThatWereSetAreUnlockedByTheirKeys) {
  for (const auto& [options, capsKey] :
       {std::pair{"", KeyCode::CapsLock}, {"caps:swapescape", KeyCode::Escape}}) {
    Producer own = keyboard("us", options);
    const auto typeBoth = [&] { chord(own, {KeyCode::A, KeyCode::KpEnd}); };
    own.post(RawLocks{true, true});
    own.post(RawLocks{true, true});
    typeBoth();
    chord(own, {capsKey});
    typeBoth();
    own.post(RawLocks{});
    typeBoth();
    EXPECT_EQ(typed(), "A1a1a") << options;
  }
}

TEST_F(Keyboards, OnlyTheNodesOfOneDeviceShareModifiers) {
  const auto shifted = [this](const DeviceIdentity& first, const DeviceIdentity& second) {
    Producer modifiers = bus.makeProducer("keyboard", {.identity = first});
    Producer letters = bus.makeProducer("keyboard", {.identity = second});
    modifiers.post(RawKey{KeyCode::LeftShift, true});
    typeText(letters, "a");
    modifiers = {};
    typeText(letters, "b");
    return typed();
  };
  EXPECT_EQ(shifted({1, 2, "usb-1/input0"}, {1, 2, "usb-1/input1"}), "Ab");
  EXPECT_EQ(shifted({1, 2, "usb-1/input0"}, {1, 2, "usb-1/input0"}), "Ab");
  EXPECT_EQ(shifted({1, 2, "usb-1/input0"}, {1, 2, "usb-2/input0"}), "ab");
  EXPECT_EQ(shifted({1, 2, "usb-1/input0"}, {1, 3, "usb-1/input1"}), "ab");
  EXPECT_EQ(shifted({1, 2, "usb-1/input2:1"}, {1, 2, "usb-1/input2:2"}), "ab");
  EXPECT_EQ(shifted({1, 2, "00:1a:7d:da:71:13"}, {1, 2, "00:1a:7d:da:71:13"}), "ab");
  EXPECT_EQ(shifted({1, 2, ""}, {1, 2, ""}), "ab");
}

TEST_F(Keyboards, ANodeWithNoLightsLeavesItsKeyboardsLocksOn) {
  Producer letters = bus.makeProducer("keyboard", {.identity = {1, 2, "usb-1/input0"}});
  letters.post(RawLocks{.capsLock = true});
  typeText(letters, "a");
  EXPECT_EQ(typed(), "A");
  Producer keypad = bus.makeProducer("keypad", {.identity = {1, 2, "usb-1/input1"}});
  keypad.post(RawLocks{.numLock = true});
  EXPECT_EQ(typed(), "");
  typeText(letters, "b");
  EXPECT_EQ(typed(), "B");
}

TEST_F(Keyboards, OptionsGiveAComposeKeyAndSwitchLayouts) {
  Producer own = keyboard("us,ru", "compose:ralt,grp:alt_shift_toggle");
  chord(own, {KeyCode::RightAlt});
  typeText(own, "ssq");
  chord(own, {KeyCode::LeftAlt, KeyCode::LeftShift});
  typeText(own, "q");
  EXPECT_EQ(typed(), "ßqй");
  try {
    keyboard("us", "compose:ralt,compose:nose");
    ADD_FAILURE() << "the option was taken";
  } catch (const std::invalid_argument& error) {
    EXPECT_TRUE(std::string(error.what()).starts_with(R"(there is no XKB option "compose:nose")"))
        << error.what();
  }
}

TEST_F(Keyboards, AnAccentOutlivesNoCancelLossOrShortcut) {
  Producer german = keyboard("de");
  const std::vector<std::function<void()>> interruptions = {
      [] {}, [&] { german.cancelInput(); }, [&] { german.post(RawInputLost{}); },
      [&] { german.post(RawLifeCycle::ComeToBackground); },
      [&] {
        chord(german, {KeyCode::LeftCtrl, KeyCode::C});
      }};
  for (const auto& interrupt : interruptions) {
    chord(german, {KeyCode::Equal});
    interrupt();
    typeText(german, "e");
  }
  EXPECT_EQ(typed(), "éeeee");
}

TEST(ComposeTable, IsTheLocalesOrElseTheGeneralOne) {
  for (const auto& [locale, text] :
       {std::pair{"pt_BR.UTF-8", "ç"}, {"pt_BR", "ç"}, {"C", "ć"}, {"xx_YY", "ć"}}) {
    const Variable variable("LC_ALL", locale);
    Desk desk;
    Producer keyboard = desk.keyboard("de");
    chord(keyboard, {KeyCode::Equal});
    typeText(keyboard, "c");
    EXPECT_EQ(desk.typed(), text) << locale;
  }
}

TEST(ComposeTable, IsMissedWithOneWarning) {
  const Variable variable("XLOCALEDIR", "/nonexistent");
  Desk desk;
  Producer keyboard = desk.keyboard("de");
  for (int count = 0; count < 2; ++count) chord(keyboard, {KeyCode::Equal, KeyCode::E});
  EXPECT_EQ(desk.typed(), "ee");
  EXPECT_EQ(desk.log.count("libx11-data"), 1);
}

}  // namespace
}  // namespace inputbus::test
