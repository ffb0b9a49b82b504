#include <gtest/gtest.h>

#include "tests/input/evdev/rig.h"

namespace inputbus::test {
namespace {

TEST(Mouse, MovesBeforeItClicks) {
  EXPECT_EQ(Rig(mouse()).frame({key(BTN_RIGHT, 1), rel(REL_X, 3), rel(REL_Y, -1), rel(REL_X, 2)}),
            (Lines{"move 5,-1", "button 1 down"}));
}

TEST(Mouse, HasEightButtonsWhichNeverRepeat) {
  Rig rig(mouse());
  EXPECT_EQ(rig.frame({key(BTN_MIDDLE, 1), key(BTN_SIDE, 1), key(BTN_TASK, 1), key(BTN_TASK + 1, 1)}),
            (Lines{"button 2 down", "button 3 down", "button 7 down"}));
  EXPECT_EQ(rig.frame({key(BTN_MIDDLE, 2)}), kNothing);
  EXPECT_EQ(rig.frame({key(BTN_MIDDLE, 0)}), Lines{"button 2 up"});
}

TEST(Mouse, ScrollsInDetentsWithYTowardsTheUser) {
  EXPECT_EQ(Rig(mouse()).frame({rel(REL_WHEEL, 3), rel(REL_HWHEEL, 1)}), Lines{"scroll 1,-3"});
}

TEST(Mouse, UsesOnlyTheFinerWheelIfItSendsOne) {
  Rig rig(mouse().with({.relativeAxes = {REL_WHEEL_HI_RES}}));
  EXPECT_EQ(rig.frame({rel(REL_WHEEL_HI_RES, -90)}), Lines{"scroll 0,0.75"});
  EXPECT_EQ(rig.frame({rel(REL_WHEEL_HI_RES, -30), rel(REL_WHEEL, -1)}), Lines{"scroll 0,0.25"});
  EXPECT_EQ(rig.frame({rel(REL_HWHEEL_HI_RES, 120), rel(REL_HWHEEL, 1)}), Lines{"scroll 1,0"});
}

TEST(Mouse, UsesThePlainWheelUntilItSendsTheFinerOne) {
  Rig rig(mouse().with({.relativeAxes = {REL_WHEEL_HI_RES, REL_HWHEEL_HI_RES}}));
  EXPECT_EQ(rig.frame({rel(REL_WHEEL, -1)}), Lines{"scroll 0,1"});
  EXPECT_EQ(rig.frame({rel(REL_WHEEL_HI_RES, -120)}), Lines{"scroll 0,1"});
  EXPECT_EQ(rig.frame({rel(REL_WHEEL, -1)}), kNothing);
  EXPECT_EQ(rig.frame({rel(REL_HWHEEL, 2)}), Lines{"scroll 2,0"});
}

TEST(Mouse, ADialScrolls) {
  for (const DeviceSpec& rest : {DeviceSpec{}, DeviceSpec{.keys = {BTN_0}}, keyboard(), gamepad()}) {
    Rig rig(rest.with({.relativeAxes = {REL_DIAL}}));
    EXPECT_EQ(rig.frame({rel(REL_DIAL, 2)}), Lines{"scroll 0,2"});
    EXPECT_EQ(rig.frame({rel(REL_DIAL, -1)}), Lines{"scroll 0,-1"});
  }
}

TEST(Mouse, IgnoresItsTouchSurface) {
  DeviceSpec device = touchscreen().with(mouse());
  device.properties.clear();
  EXPECT_EQ(Rig(device).frame({id(1), atX(4), axis(ABS_X, 4), key(BTN_TOUCH, 1)}), kNothing);
}

TEST(Mouse, AnAbsoluteOneClicksWhereItStands) {
  evdev::Description device = absoluteMouse().describe();
  device.state.axes[ABS_X] = 11;
  device.state.axes[ABS_Y] = 22;
  Rig rig(device);
  EXPECT_EQ(rig.frame({key(BTN_LEFT, 1)}), (Lines{"position 11,22", "button 0 down"}));
  EXPECT_EQ(rig.frame({key(BTN_LEFT, 0), axis(ABS_Y, 4095)}), (Lines{"position 11,4095", "button 0 up"}));
}

TEST(Mouse, APanelCanBeCalledAMouse) {
  Rig rig(touchscreen(), DeviceKind::Mouse);
  EXPECT_EQ(rig.frame({id(1), atX(4), atY(5)}), (Lines{"position 4,5", "button 0 down"}));
  EXPECT_EQ(rig.frame({atX(6)}), Lines{"position 6,5"});
  EXPECT_EQ(rig.frame({id(-1)}), Lines{"button 0 up"});
}

TEST(Touchpad, OneFingerMovesTenPixelsToAMillimetre) {
  Rig rig(touchpad());
  EXPECT_EQ(rig.frame({id(1), atX(400), atY(400)}), kNothing);
  EXPECT_EQ(rig.frame({atX(440), atY(380)}), Lines{"move 20,-10"});
  EXPECT_EQ(rig.frame({id(-1)}), kNothing);
  EXPECT_EQ(rig.frame({id(2), atX(1500)}), kNothing);
  EXPECT_EQ(rig.frame({id(3), atX(100)}), kNothing);
  EXPECT_EQ(rig.frame({key(BTN_LEFT, 1)}), Lines{"button 0 down"});
}

TEST(Touchpad, TwoFingersScrollAndThreeDoNothing) {
  Rig rig(touchpad());
  rig.frame({id(1), atX(400), atY(400)});
  EXPECT_EQ(rig.frame({atX(300), slot(1), id(2), atX(800), atY(400)}), kNothing);
  EXPECT_EQ(rig.frame({atY(560), slot(0), atY(560)}), Lines{"scroll 0,2"});
  EXPECT_EQ(rig.frame({atX(220), slot(1), atX(720)}), Lines{"scroll -1,0"});
  rig.frame({key(BTN_TOOL_TRIPLETAP, 1)});
  EXPECT_EQ(rig.frame({atY(900)}), kNothing);
}

TEST(Touchpad, ASingleTouchPadWithNoResolutionIsTakenForTenCentimetres) {
  Rig rig(DeviceSpec{.keys = {BTN_TOUCH, BTN_TOOL_FINGER, BTN_TOOL_DOUBLETAP},
                     .axes = {{ABS_X, {-1000, 1000}}, {ABS_Y, {0, 1000}}}});
  rig.frame({key(BTN_TOUCH, 1)});
  EXPECT_EQ(rig.frame({axis(ABS_X, 200), axis(ABS_Y, 100)}), Lines{"move 100,50"});
  rig.frame({key(BTN_TOOL_DOUBLETAP, 1)});
  EXPECT_EQ(rig.frame({axis(ABS_Y, 20)}), Lines{"scroll 0,-1"});
}

TEST(Touchpad, OneFingerDragsWhileAnotherPressesAClickpad) {
  Rig rig(touchpad().with({.properties = {INPUT_PROP_BUTTONPAD}}));
  rig.frame({id(1), slot(1), id(2), key(BTN_LEFT, 1)});
  EXPECT_EQ(rig.frame({atX(20)}), Lines{"move 10,0"});
}

}  // namespace
}  // namespace inputbus::test
