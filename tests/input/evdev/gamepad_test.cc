#include <gtest/gtest.h>

#include "inputbus/core/events/controller.h"
#include "tests/input/evdev/rig.h"

namespace inputbus::test {
namespace {

evdev::Description padOf(std::uint16_t vendor, const std::string& name) {
  evdev::Description device =
      gamepad().with({.keys = {BTN_NORTH, BTN_WEST, BTN_SELECT, BTN_THUMBL}}).describe();
  device.identity.vendor = vendor;
  device.name = name;
  return device;
}

DeviceSpec padWithSixBytes() {
  DeviceSpec device = {.keys = {BTN_SOUTH}};
  for (int code = ABS_X; code <= ABS_RZ; ++code) device.axes.push_back({code, {0, 255}});
  return device;
}

TEST(Gamepad, ButtonsGoByTheirPlace) {
  evdev::Description sony = padOf(0x054c, "Wireless Controller");
  sony.busType = BUS_USB;
  for (const evdev::Description& device : {sony, padOf(0, "Handheld")}) {
    EXPECT_EQ(Rig(device).frame({key(BTN_WEST, 1), key(BTN_NORTH, 1)}),
              (Lines{pad(Controller::BUTTON_X, "down"), pad(Controller::BUTTON_Y, "down")}));
  }
}

TEST(Gamepad, XpadGoesByTheLabels) {
  evdev::Description logitech = padOf(0x046d, "Logitech Gamepad F310");
  logitech.busType = BUS_USB;
  for (const evdev::Description& device : {logitech, padOf(0x045e, "Pad"), padOf(0, "Generic X-Box pad")}) {
    EXPECT_EQ(Rig(device).frame({key(BTN_X, 1), key(BTN_Y, 1)}),
              (Lines{pad(Controller::BUTTON_X, "down"), pad(Controller::BUTTON_Y, "down")}));
  }
}

TEST(Gamepad, BothFormsOfTheDpadAreOnePress) {
  for (const int button : {BTN_DPAD_UP, BTN_TRIGGER_HAPPY3}) {
    Rig rig(padOf(0x045e, "Xbox 360 Wireless Receiver"));
    EXPECT_EQ(rig.frame({key(button, 1), axis(ABS_HAT0Y, -1)}),
              Lines{pad(Controller::BUTTON_DPAD_UP, "down")});
    EXPECT_EQ(rig.frame({key(button, 0)}), kNothing);
    EXPECT_EQ(rig.frame({axis(ABS_HAT0Y, 0)}), Lines{pad(Controller::BUTTON_DPAD_UP, "up")});
    EXPECT_EQ(rig.frame({key(button, 1)}), Lines{pad(Controller::BUTTON_DPAD_UP, "down")});
  }
}

TEST(Gamepad, DigitalTriggersAreZeroOrOne) {
  Rig rig(DeviceSpec{.keys = {BTN_SOUTH, BTN_TL2, BTN_TR2}});
  EXPECT_EQ(rig.frame({key(BTN_TL2, 1), key(BTN_TR2, 1)}),
            (Lines{stick(Controller::AXIS_LEFT_TRIGGER, "1"), stick(Controller::AXIS_RIGHT_TRIGGER, "1")}));
  EXPECT_EQ(rig.frame({key(BTN_TL2, 0)}), Lines{stick(Controller::AXIS_LEFT_TRIGGER, "0")});
}

TEST(Gamepad, TriggersOnTheThirdHatWinOverTheirButtons) {
  Rig rig(DeviceSpec{.keys = {BTN_SOUTH, BTN_TL2}, .axes = {{ABS_HAT2X, {0, 200}}, {ABS_HAT2Y, {0, 200}}}});
  EXPECT_EQ(
      rig.frame({key(BTN_TL2, 1), axis(ABS_HAT2X, 200), axis(ABS_HAT2Y, 50)}),
      (Lines{stick(Controller::AXIS_RIGHT_TRIGGER, "1"), stick(Controller::AXIS_LEFT_TRIGGER, "0.25")}));
}

TEST(Gamepad, AThirdHatWithThreePositionsStaysAHat) {
  EXPECT_EQ(Rig(gamepad().with({.axes = {{ABS_HAT2X, {-1, 1}}}})).frame({axis(ABS_HAT2X, 1)}),
            Lines{pad(3007, "down")});
}

TEST(Gamepad, OneWhoseButtonsAreNumberedInARowKeepsThemBesideItsTriggers) {
  EXPECT_EQ(Rig(gamepad().with({.keys = {BTN_C, BTN_Z, BTN_TL2}})).frame({key(BTN_TL2, 1)}),
            Lines{pad(BTN_TL2, "down")});
}

TEST(Gamepad, ThePairThatRestsAtItsCentreIsTheRightStick) {
  evdev::Description device = padWithSixBytes().describe();
  const Events both = {axis(ABS_Z, 255), axis(ABS_RY, 255)};
  device.state.axes = {128, 128, 128, 0, 0, 128};
  EXPECT_EQ(Rig(device).frame(both),
            (Lines{stick(Controller::JOYSTICK_RIGHT_X, "1"), stick(Controller::AXIS_RIGHT_TRIGGER, "1")}));
  device.state.axes = {128, 128, 0, 128, 128, 0};
  EXPECT_EQ(Rig(device).frame(both),
            (Lines{stick(Controller::AXIS_LEFT_TRIGGER, "1"), stick(Controller::JOYSTICK_RIGHT_Y, "1")}));
}

TEST(Gamepad, WithNoValuesAtOpenTheFirstReportShowsWhereTheAxesRest) {
  Rig rig(padWithSixBytes());
  rig.frame({axis(ABS_X, 128), axis(ABS_Y, 128), axis(ABS_Z, 128), axis(ABS_RZ, 128)});
  EXPECT_EQ(rig.frame({axis(ABS_RZ, 0)}), Lines{stick(Controller::JOYSTICK_RIGHT_Y, "-1")});
}

TEST(Gamepad, NeedsNoButtons) {
  EXPECT_EQ(Rig(DeviceSpec{.axes = {{ABS_X, {0, 1023}}, {ABS_Y, {0, 1023}}}}).frame({axis(ABS_X, 1023)}),
            Lines{stick(Controller::JOYSTICK_LEFT_X, "1")});
}

}  // namespace
}  // namespace inputbus::test
