#include "input/evdev/guess.h"

#include <gtest/gtest.h>

#include "tests/input/evdev/rig.h"

namespace inputbus::test {
namespace {

std::string guess(const DeviceSpec& device, std::optional<DeviceKind> treatAs = {}) {
  std::string names;
  for (const DeviceKind kind : evdev::guessKinds(device.describe(), treatAs)) {
    names += (names.empty() ? "" : " ") + std::string(toString(kind));
  }
  return names;
}

DeviceSpec withoutProperties(DeviceSpec device) {
  device.properties.clear();
  return device;
}

TEST(Guess, NamesEachPlainDevice) {
  EXPECT_EQ(guess(touchscreen()), "touchscreen");
  EXPECT_EQ(guess(anonymousTouchscreen()), "touchscreen");
  EXPECT_EQ(guess(singleTouchscreen()), "touchscreen");
  EXPECT_EQ(guess(pen()), "pen");
  EXPECT_EQ(guess(touchpad()), "touchpad");
  EXPECT_EQ(guess(mouse()), "mouse");
  EXPECT_EQ(guess(absoluteMouse()), "mouse");
  EXPECT_EQ(guess(keyboard()), "keyboard");
  EXPECT_EQ(guess(gamepad()), "controller");
  EXPECT_EQ(guess(accelerometer()), "accelerometer");
  EXPECT_EQ(guess(lid()), "switch");
  EXPECT_EQ(guess({.name = "Speaker"}), "");
}

TEST(Guess, TellsPanelsFromPads) {
  EXPECT_EQ(guess(withoutProperties(touchscreen())), "touchscreen");
  EXPECT_EQ(guess(withoutProperties(touchpad())), "touchpad");
  EXPECT_EQ(guess(touchscreen().with({.keys = {BTN_TOOL_FINGER}})), "touchscreen");
  EXPECT_EQ(guess(singleTouchscreen().with({.properties = {INPUT_PROP_POINTER}})), "touchpad");
  EXPECT_EQ(guess(singleTouchscreen().with({.keys = {BTN_LEFT}})), "touchscreen");
  EXPECT_EQ(guess(pen().with({.properties = {INPUT_PROP_DIRECT}})), "pen");
  EXPECT_EQ(guess(touchscreen().with({.keys = {BTN_TOOL_PEN}})), "touchscreen");
}

TEST(Guess, RelativeAxesWinOverTouchAxesUnlessDirect) {
  EXPECT_EQ(guess(withoutProperties(touchscreen()).with(mouse())), "mouse");
  EXPECT_EQ(guess(touchscreen().with(mouse())), "touchscreen");
}

TEST(Guess, ADeviceCanBeAKeyboardAndSomethingElse) {
  EXPECT_EQ(guess(keyboard().with(mouse())), "mouse keyboard");
  EXPECT_EQ(guess(gamepad().with({.keys = {KEY_UP}})), "controller keyboard");
  EXPECT_EQ(guess(keyboard().with({.relativeAxes = {REL_HWHEEL}})), "keyboard mouse");
}

TEST(Guess, AxesThatRanOnIntoTheTouchCodesAreNoTouchAxes) {
  DeviceSpec device = {.axes = {{ABS_X, {0, 255}}, {ABS_Y, {0, 255}}}};
  for (int code = ABS_MISC; code <= ABS_MT_TOOL_Y; ++code) device.axes.push_back({code, {0, 255}});
  EXPECT_EQ(guess(device), "controller");

  Rig rig(device.with({.keys = {BTN_TRIGGER}}));
  EXPECT_EQ(rig.frame({slot(255), id(0)}), (Lines{"axis 2047 1", "axis 2057 -1"}));
}

TEST(Guess, TellsSensorsFromJoysticksWithNoButtons) {
  const auto threeAxes = [](const std::string& name, int minimum) {
    const evdev::AxisRange range = {minimum, 1023};
    return DeviceSpec{.name = name, .axes = {{ABS_X, range}, {ABS_Y, range}, {ABS_Z, range}}};
  };
  EXPECT_EQ(guess(threeAxes("bma250", -1024)), "accelerometer");
  EXPECT_EQ(guess(threeAxes("3-Axis ACCELEROMETER", 0)), "accelerometer");
  EXPECT_EQ(guess(threeAxes("Accelerometer", 0).with({.keys = {BTN_TOUCH}})), "accelerometer");
  EXPECT_EQ(guess(threeAxes("adc", 0)), "controller");
  EXPECT_EQ(guess(threeAxes("Flight Stick", -1024)), "controller");
  EXPECT_EQ(guess(threeAxes("adc", -1024).with({.axes = {{ABS_RZ, {-1024, 1023}}}})), "controller");
  EXPECT_EQ(guess(threeAxes("adc", -1024).with({.keys = {BTN_0}})), "controller keyboard");
  EXPECT_EQ(guess(threeAxes("Gyroscope", -1024)), "");
  EXPECT_EQ(guess({.name = "compass", .relativeAxes = {REL_X, REL_Y, REL_Z}}), "");
  EXPECT_EQ(guess({.name = "barometer_sensor", .relativeAxes = {REL_HWHEEL, REL_DIAL}}), "");
  EXPECT_EQ(guess(mouse().with({.relativeAxes = {REL_Z}})), "mouse");
  EXPECT_EQ(guess({.axes = {{ABS_X, {0, 255}}, {ABS_Y, {0, 255}}, {ABS_PRESSURE, {0, 255}}}}), "touchscreen");
}

TEST(Guess, AnInferredDeviceIsASensorOnlyIfItsFirstMotionHasZ) {
  evdev::Description device;
  device.isInferred = true;
  EXPECT_EQ(Rig(device).frame({rel(REL_X, 8), rel(REL_Z, 256)}), Lines{"g 0.03125,0,1"});
  Rig rig(device);
  EXPECT_EQ(rig.frame({rel(REL_X, 8)}), Lines{"move 8,0"});
  EXPECT_EQ(rig.frame({rel(REL_X, 8), rel(REL_Z, 1)}), Lines{"move 8,0"});
}

TEST(Guess, TheUserCanOverruleIt) {
  EXPECT_EQ(guess(absoluteMouse(), DeviceKind::Touchscreen), "touchscreen");
  EXPECT_EQ(guess(keyboard().with(mouse()), DeviceKind::Keyboard), "keyboard");
  EXPECT_EQ(guess(keyboard().with(absoluteMouse()), DeviceKind::Pen), "pen keyboard");
}

TEST(Guess, AKindThatCannotWorkIsNamedAsAProblem) {
  EXPECT_EQ(Rig(mouse(), DeviceKind::Touchscreen).decoder.findProblem(),
            "has no absolute X and Y, so it cannot act as a touchscreen");
  EXPECT_EQ(Rig(mouse()).decoder.findProblem(), std::nullopt);

  const Rig speaker(DeviceSpec{.name = "Speaker"});
  EXPECT_TRUE(speaker.decoder.findProblem());
  EXPECT_TRUE(speaker.transcript.opened.empty());
}

TEST(Guess, AnInferredDeviceComesAnewWhenItShowsWhatItIs) {
  evdev::Description device;
  device.isInferred = true;
  Rig rig(device);
  EXPECT_EQ(rig.frame({key(BTN_TOOL_FINGER, 1)}), kNothing);
  EXPECT_TRUE(rig.transcript.opened.empty());
  EXPECT_EQ(rig.frame({key(KEY_BACK, 1), key(KEY_BACK, 0)}), (Lines{"key 158 down", "key 158 up"}));
  EXPECT_EQ(rig.frame({id(3), atX(40), atY(50)}), Lines{"touches 0:(40,50)"});

  ASSERT_EQ(rig.transcript.opened.size(), 2U);
  EXPECT_EQ(rig.transcript.opened[1].options.kinds.front(), DeviceKind::Touchscreen);
  EXPECT_EQ(rig.transcript.opened[1].options.touchArea, Rect::ZERO);
  EXPECT_EQ(rig.transcript.openSinks, 1);
}

// Found by the decoder's fuzzer.
TEST(Guess, AKeyPressedBeforeTheDeviceHadAKindIsNotReleased) {
  evdev::Description device;
  device.isInferred = true;
  Rig rig(device);
  evdev::DeviceState actual;
  actual.keys.set(KEY_A);
  EXPECT_EQ(rig.resync(actual), kNothing);
  EXPECT_EQ(rig.frame({key(KEY_A, 0)}), kNothing);
}

}  // namespace
}  // namespace inputbus::test
