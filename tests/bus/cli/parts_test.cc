#include <gtest/gtest.h>

#include "bus/cli/event_line.h"
#include "bus/cli/option_values.h"
#include "bus/cli/summary.h"
#include "bus/cli/terminal.h"
#include "inputbus/core/events/event_acceleration.h"
#include "inputbus/core/events/event_controller.h"
#include "inputbus/core/events/event_custom.h"
#include "inputbus/core/events/event_device.h"
#include "inputbus/core/events/event_mouse.h"

namespace inputbus::cli {
namespace {

using namespace std::chrono_literals;

std::string lineOf(Event&& event, const Device* device = nullptr) {
  const Timestamp origin(10s);
  event.setOrigin(device, origin + 250ms);
  return eventLine(event, origin);
}

TEST(Printable, KeepsTextAndEscapesTheRest) {
  EXPECT_EQ(printable(R"(Ünï "a\b" 😀)"), R"(Ünï "a\b" 😀)");
  EXPECT_EQ(printable("a\x1b[2J\r\n\x7f"), R"(a\x1b[2J\r\n\x7f)");
  EXPECT_EQ(printable("\xc2\x9b \xef\xbf\xbf \xff cut \xe2\x82"), R"(\x9b \uffff \xff cut \xe2\x82)");
  EXPECT_EQ(printable(""), "");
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
  EXPECT_EQ(lineOf(std::move(score)), R"(   0.250  custom           score\n 10)");

  const Device device{.id = 1, .name = "K400", .kinds = {DeviceKind::Keyboard, DeviceKind::Mouse}};
  EXPECT_EQ(lineOf(EventDevice(true), &device), "   0.250  device connected keyboard, mouse  [K400]");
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

TEST(OptionValues, AMatrixMayHaveSpacesOrCommas) {
  const std::array<float, 6> expected = {-1, 0, 1, 0, 0.5, 1e-2F};
  EXPECT_EQ(parseCalibration("-1 0 1 0 0.5 1e-2"), expected);
  EXPECT_EQ(parseCalibration(" -1, 0,1,  0, .5, 0.01 "), expected);
  for (const char* text :
       {"", "1 0 0 0 1", "1 0 0 0 1 0 0", "1 0 0 0 1 nan", "1 0 0 0 1 1e99", "1 0 0 0 1 x"}) {
    EXPECT_THROW(parseCalibration(text), std::invalid_argument) << text;
  }
}

TEST(OptionValues, OnlyUsableNumbersPass) {
  EXPECT_EQ(parseScreen("800X480"), Size(800, 480));
  for (const char* text : {"", "800", "800x", "x480", "0x480", "-8x4", "8x4x2", "99999999999x1"}) {
    EXPECT_THROW(parseScreen(text), std::invalid_argument) << text;
  }
  EXPECT_EQ(parseSpeed("0.5"), 0.5);
  for (const char* text : {"", "0", "-1", "nan", "fast"}) {
    EXPECT_THROW(parseSpeed(text), std::invalid_argument) << text;
  }
}

}  // namespace
}  // namespace inputbus::cli
