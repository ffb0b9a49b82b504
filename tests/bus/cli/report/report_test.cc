#include <gtest/gtest.h>

#include "bus/cli/report/event_line.h"
#include "bus/cli/report/plot.h"
#include "bus/cli/report/summary.h"
#include "inputbus/core/events/event_acceleration.h"
#include "inputbus/core/events/event_controller.h"
#include "inputbus/core/events/event_custom.h"
#include "inputbus/core/events/event_device.h"
#include "inputbus/core/events/event_focus.h"
#include "inputbus/core/events/event_mouse.h"
#include "inputbus/core/events/event_scan.h"
#include "inputbus/core/events/event_switch.h"

namespace inputbus::cli {
namespace {

using namespace std::chrono_literals;

std::string lineOf(Event&& event, const Device* device = nullptr) {
  const Timestamp origin(10s);
  event.setOrigin(device, origin + 250ms);
  return eventLine(event, origin);
}

TEST(Plot, KeepsTextAndEscapesWhatXmlForbids) {
  const auto titleOf = [](const std::string& text) {
    const std::string svg = drawPlot(Trace(), {100, 100}, text);
    const std::size_t start = svg.find("<title>") + std::string_view("<title>").size();
    return svg.substr(start, svg.find("</title>") - start);
  };
  EXPECT_EQ(titleOf(R"(Ünï "a\b" 😀)"), R"(Ünï "a\b" 😀)");
  EXPECT_EQ(titleOf("<a&&b>\x1b[2J\r\n\x7f"), R"(&#60;a&#38;&#38;b&#62;\x1b[2J\x0d\x0a\x7f)");
  EXPECT_EQ(titleOf("\xc2\x9b \xef\xbf\xbf \xff cut \xe2\x82"), R"(\x9b \uffff \xff cut \xe2\x82)");
  EXPECT_EQ(titleOf(""), "");
}

TEST(EventLine, ShowsScansSwitchesLossesAndWhichDevice) {
  const Device reader = {1, "Reader", {DeviceKind::Keyboard}, {0xc2e, 0xb61, "usb-1/input0"}, "scanner"};
  EXPECT_EQ(lineOf(EventScan("01\035"), &reader),
            R"(   0.250  scan read        "01\x1d"  [Reader] scanner usb-1/input0)");
  EXPECT_EQ(lineOf(EventDevice(EventDevice::Change::InputLost), &reader),
            "   0.250  device input_lost keyboard  [Reader] scanner 0c2e:0b61 usb-1/input0");
  EXPECT_EQ(lineOf(EventSwitch(EventSwitch::Lid, true)), "   0.250  switch           SW_LID on");
  EXPECT_EQ(lineOf(EventSwitch(99, false)), "   0.250  switch           code 99 off");
}

TEST(Summary, CountsScansSwitchesAndLosses) {
  Summary summary;
  summary.add(EventScan("1"));
  summary.add(EventScan(std::nullopt));
  summary.add(EventSwitch(0, true));
  summary.add(EventDevice(true));
  summary.add(EventDevice(EventDevice::Change::InputLost));
  EXPECT_TRUE(
      summary.toJson().ends_with(R"("custom":0,"scan_read":1,"scan_failed":1,"switch":1,"input_lost":1})"))
      << summary.toJson();
}

TEST(EventLine, ShowsTheValuesOfEachKind) {
  EXPECT_EQ(lineOf(EventAcceleration({.x = 0, .y = -1, .z = 0.25})),
            "   0.250  acceleration     0.000,-1.000,0.250 g");

  Controller pad;
  pad.setKeyStatus(Controller::JOYSTICK_LEFT_X, {.value = -0.5});
  EXPECT_EQ(lineOf(EventController(EventController::ControllerEventType::AXIS_STATUS_CHANGED, &pad,
                                   int{Controller::JOYSTICK_LEFT_X})),
            "   0.250  controller axis  JOYSTICK_LEFT_X -0.500");

  EventCustom score("score\n");
  score.setPayload(10);
  EXPECT_EQ(lineOf(std::move(score)), R"(   0.250  custom           score\x0a 10)");

  const Device device{.id = 1, .name = "K400", .kinds = {DeviceKind::Keyboard, DeviceKind::Mouse}};
  EXPECT_EQ(lineOf(EventDevice(true), &device), "   0.250  device connected keyboard, mouse  [K400]");
}

TEST(EventLine, AKindWithNoFormOfItsOwnShowsItsJson) {
  const std::string line = lineOf(EventFocus(nullptr, nullptr));
  EXPECT_TRUE(line.starts_with(R"(   0.250  focus            {"type":"focus",)")) << line;
}

TEST(Summary, FineWheelStepsAddUpExactly) {
  Summary summary;
  EventMouse scroll(EventMouse::MouseEventType::MOUSE_SCROLL);
  scroll.setScrollData(7.0F / 120, -1.0F / 120);
  for (int i = 0; i < 120'000; ++i) summary.add(scroll);
  EXPECT_NE(summary.toJson().find(R"("wheel":1000,"hwheel":7000,)"), std::string::npos) << summary.toJson();
}

TEST(Summary, AScrollOfLessThanAStepIsKept) {
  Summary summary;
  EventMouse scroll(EventMouse::MouseEventType::MOUSE_SCROLL);
  scroll.setScrollData(0, 1.0F / 1024);
  for (int i = 0; i < 512; ++i) summary.add(scroll);
  EXPECT_NE(summary.toJson().find(R"("wheel":-0.5,"hwheel":0,)"), std::string::npos) << summary.toJson();
}

TEST(Summary, CountsAccelerationAndCustomEvents) {
  Summary summary;
  summary.add(EventAcceleration({}));
  summary.add(EventCustom("a"));
  summary.add(EventCustom("b"));
  EXPECT_TRUE(summary.toJson().ends_with(R"("acceleration":1,"custom":2})")) << summary.toJson();
}

TEST(Summary, AKindWithNoRowGetsOne) {
  Summary summary;
  summary.add(EventDevice(true));
  summary.add(EventMouse(EventMouse::MouseEventType::MOUSE_MOVE));
  for (int i = 0; i < 2; ++i) summary.add(EventFocus(nullptr, nullptr));
  EXPECT_TRUE(summary.toJson().ends_with(R"("custom":0,"focus":2})")) << summary.toJson();
}

}  // namespace
}  // namespace inputbus::cli
