#include <gtest/gtest.h>

#include "inputbus/core/events/controller.h"
#include "tests/input/evdev/rig.h"

namespace inputbus::test {
namespace {

TEST(Keyboard, PressesRepeatsAndReleases) {
  Rig rig(keyboard());
  EXPECT_EQ(rig.frame({{EV_MSC, MSC_SCAN, 4}, key(KEY_A, 1)}), Lines{"key 30 down"});
  EXPECT_EQ(rig.frame({key(KEY_A, 2)}), Lines{"key 30 down"});
  EXPECT_EQ(rig.frame({key(KEY_A, 1)}), kNothing);
  EXPECT_EQ(rig.frame({key(KEY_A, 0)}), Lines{"key 30 up"});
}

TEST(Keyboard, AScannersKeySoonAfterItsOpeningMayBeATail) {
  const auto firstKeyAt = [](int milliseconds) {
    Transcript transcript;
    evdev::Decoder decoder(keyboard().describe(), transcript,
                           {.producer = {.input = {.role = "scanner"}},
                            .mayBeInCodeUntil = Timestamp(std::chrono::milliseconds(200))});
    transcript.take();
    decoder.decode(Events{key(KEY_A, 1), key(KEY_A, 0)}, Timestamp(std::chrono::milliseconds(milliseconds)));
    return transcript.take();
  };
  EXPECT_EQ(firstKeyAt(199), (Lines{"lost", "key 30 down", "key 30 up"}));
  EXPECT_EQ(firstKeyAt(200), (Lines{"key 30 down", "key 30 up"}));
}

TEST(Keyboard, AKeyThatWasHeldAtTheStartGivesNoEvent) {
  Rig rig(keyboard());
  EXPECT_EQ(rig.frame({key(KEY_ENTER, 2)}), kNothing);
  EXPECT_EQ(rig.frame({key(KEY_ENTER, 0)}), kNothing);
  EXPECT_EQ(rig.frame({key(KEY_ENTER, 1)}), Lines{"key 28 down"});
}

TEST(Keyboard, KeepsTheOrderWithinAFrame) {
  EXPECT_EQ(Rig(keyboard()).frame({key(KEY_LEFTSHIFT, 1), key(KEY_A, 1), key(KEY_A, 0)}),
            (Lines{"key 42 down", "key 30 down", "key 30 up"}));
}

TEST(Keyboard, AKeyWithNoKeyCodeArrivesWithItsScanCode) {
  EXPECT_EQ(Rig(keyboard()).frame({key(KEY_FN, 1), key(BTN_0, 1), key(0, 1), key(KEY_MAX + 1, 1)}),
            (Lines{"key 464 down", "key 256 down"}));
}

TEST(Keyboard, CanBeAMouseTooUnlessTheUserSaysOtherwise) {
  const Events both = {key(KEY_A, 1), rel(REL_X, 1)};
  EXPECT_EQ(Rig(keyboard().with(mouse())).frame(both), (Lines{"move 1,0", "key 30 down"}));
  EXPECT_EQ(Rig(keyboard().with(mouse()), DeviceKind::Keyboard).frame(both), Lines{"key 30 down"});
}

TEST(Controller, NamesItsButtonsOrKeepsTheirCodes) {
  EXPECT_EQ(Rig(gamepad()).frame({key(BTN_SOUTH, 1), key(BTN_START, 1), key(BTN_TRIGGER_HAPPY1, 1)}),
            (Lines{pad(Controller::BUTTON_A, "down"), pad(Controller::BUTTON_START, "down"),
                   pad(BTN_TRIGGER_HAPPY1, "down")}));
}

TEST(Controller, AStickGoesFromMinusOneToOne) {
  Rig rig(gamepad());
  EXPECT_EQ(rig.frame({axis(ABS_X, -32768), axis(ABS_RY, 32767)}),
            (Lines{stick(Controller::JOYSTICK_LEFT_X, "-1"), stick(Controller::JOYSTICK_RIGHT_Y, "1")}));
  EXPECT_EQ(rig.frame({axis(ABS_X, 0), axis(ABS_RY, 32767)}), Lines{stick(Controller::JOYSTICK_LEFT_X, "0")});
  EXPECT_EQ(rig.frame({axis(ABS_X, 99999)}), Lines{stick(Controller::JOYSTICK_LEFT_X, "1")});
}

TEST(Controller, ATriggerGoesFromZeroToOne) {
  EXPECT_EQ(Rig(gamepad()).frame({axis(ABS_Z, 0), axis(ABS_RZ, 255)}),
            (Lines{stick(Controller::AXIS_LEFT_TRIGGER, "0"), stick(Controller::AXIS_RIGHT_TRIGGER, "1")}));
}

TEST(Controller, ZAndRzAreTheRightStickOfAPadWithNoOther) {
  Rig rig(DeviceSpec{.keys = {BTN_TRIGGER}, .axes = {{ABS_Z, {0, 255}}, {ABS_RZ, {0, 255}}}});
  EXPECT_EQ(rig.frame({axis(ABS_Z, 128), axis(ABS_RZ, 0)}),
            (Lines{stick(Controller::JOYSTICK_RIGHT_X, "0"), stick(Controller::JOYSTICK_RIGHT_Y, "-1")}));
}

TEST(Controller, AHatIsFourButtons) {
  Rig rig(gamepad().with({.axes = {{ABS_HAT1X, {0, 2}}}}));
  EXPECT_EQ(rig.frame({axis(ABS_HAT0X, -1), axis(ABS_HAT0Y, 1)}),
            (Lines{pad(Controller::BUTTON_DPAD_LEFT, "down"), pad(Controller::BUTTON_DPAD_DOWN, "down")}));
  EXPECT_EQ(rig.frame({axis(ABS_HAT0X, 1)}),
            (Lines{pad(Controller::BUTTON_DPAD_LEFT, "up"), pad(Controller::BUTTON_DPAD_RIGHT, "down")}));
  EXPECT_EQ(rig.frame({axis(ABS_HAT0Y, 0)}), Lines{pad(Controller::BUTTON_DPAD_DOWN, "up")});
  EXPECT_EQ(rig.frame({axis(ABS_HAT1X, 1)}), kNothing);
  EXPECT_EQ(rig.frame({axis(ABS_HAT1X, 2)}), Lines{pad(3003, "down")});
}

TEST(Accelerometer, ReportsInG) {
  Rig rig(accelerometer());
  EXPECT_EQ(rig.frame({axis(ABS_X, 128), axis(ABS_Z, -256)}), Lines{"g 0.5,0,-1"});
  EXPECT_EQ(rig.frame({axis(ABS_Y, 64)}), Lines{"g 0.5,0.25,-1"});
  EXPECT_EQ(rig.frame({axis(ABS_RX, 900)}), kNothing);
}

TEST(Accelerometer, WithNoResolutionTheRangeIsTakenForTwoG) {
  DeviceSpec device = accelerometer();
  for (auto& [code, range] : device.axes) range.resolution = 0;
  EXPECT_EQ(Rig(device).frame({axis(ABS_X, 1024), axis(ABS_Z, -512)}), Lines{"g 2,0,-1"});
}

TEST(Accelerometer, OnRelativeAxesEachFrameIsAReadingAndTheFirstIsGravity) {
  Rig rig(
      DeviceSpec{.properties = {INPUT_PROP_ACCELEROMETER}, .relativeAxes = {REL_X, REL_Y, REL_Z, REL_RX}});
  EXPECT_EQ(rig.frame({rel(REL_X, -128), rel(REL_Z, 1024)}), Lines{"g -0.125,0,1"});
  EXPECT_EQ(rig.frame({rel(REL_Y, 512)}), Lines{"g 0,0.5,0"});
  EXPECT_EQ(rig.frame({rel(REL_RX, 9)}), kNothing);

  EXPECT_EQ(Rig(DeviceSpec{.relativeAxes = {REL_X, REL_Y, REL_Z}}).frame({rel(REL_Z, -9810)}),
            Lines{"g 0,0,-1"});
}

TEST(Accelerometer, MayUseTheRotationalAxes) {
  constexpr evdev::AxisRange kRange = {-500, 500, 100};
  Rig rig(DeviceSpec{.name = "Remote Accelerometer",
                     .axes = {{ABS_RX, kRange}, {ABS_RY, kRange}, {ABS_RZ, kRange}}});
  EXPECT_EQ(rig.frame({axis(ABS_RY, 50), axis(ABS_RZ, 100)}), Lines{"g 0,0.5,1"});
}

}  // namespace
}  // namespace inputbus::test
