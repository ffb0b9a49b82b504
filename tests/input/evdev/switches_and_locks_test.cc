#include <gtest/gtest.h>

#include "tests/input/evdev/rig.h"

namespace inputbus::test {
namespace {

evdev::Description inferredDevice() {
  evdev::Description device;
  device.isInferred = true;
  return device;
}

TEST(Switches, GiveTheirStateAtOpenAndEachChange) {
  evdev::Description device = lid().describe();
  device.state.switches.set(SW_TABLET_MODE);
  Rig rig(device);
  EXPECT_EQ(rig.transcript.take(), (Lines{"switch 0 off", "switch 1 on"}));
  EXPECT_EQ(rig.frame({flip(SW_LID, 1), flip(SW_TABLET_MODE, 0)}), (Lines{"switch 0 on", "switch 1 off"}));
  EXPECT_EQ(rig.frame({flip(SW_LID, 1), flip(SW_MAX + 1, 1)}), kNothing);
  EXPECT_EQ(rig.decoder.findProblem(), std::nullopt);
}

TEST(Switches, CatchUpOverAGap) {
  Rig rig(lid());
  rig.frame({flip(SW_LID, 1)});
  evdev::DeviceState actual;
  actual.switches.set(SW_TABLET_MODE);
  EXPECT_EQ(rig.resync(actual), (Lines{"switch 0 off", "switch 1 on"}));
  EXPECT_EQ(rig.resync(actual), kNothing);
}

TEST(Switches, MayBePartOfAnotherDeviceWhateverItIsCalled) {
  Rig rig(mouse().with({.switches = {SW_DOCK}}), DeviceKind::Mouse);
  EXPECT_EQ(rig.transcript.opened.at(0).options.kinds, (std::vector{DeviceKind::Mouse, DeviceKind::Switch}));
  EXPECT_EQ(rig.frame({flip(SW_DOCK, 1)}), (Lines{"switch 5 off", "switch 5 on"}));
}

TEST(Switches, OfAnInferredDeviceHaveNoStateBeforeTheirFirstEvent) {
  Rig rig(inferredDevice());
  EXPECT_EQ(rig.frame({flip(SW_LID, 0)}), Lines{"switch 0 off"});
  EXPECT_EQ(rig.frame({flip(SW_DOCK, 1)}), Lines{"switch 5 on"});
}

TEST(Locks, StartAsTheLightsShow) {
  evdev::Description device = keyboard().describe();
  EXPECT_EQ(Rig(device).transcript.take(), kNothing);
  device.state.leds.set(LED_CAPSL);
  EXPECT_EQ(Rig(device).transcript.take(), Lines{"locks caps"});
  device.state.leds.set(LED_NUML);
  EXPECT_EQ(Rig(device).transcript.take(), Lines{"locks caps num"});
}

TEST(Locks, AKeypadStartsWithNumLock) {
  const DeviceSpec digits = {.keys = {KEY_KP0, KEY_KP5, KEY_KPENTER, KEY_BACKSPACE}};
  EXPECT_EQ(Rig(digits).transcript.take(), Lines{"locks num"});
  EXPECT_EQ(Rig(digits.with({.keys = {KEY_NUMLOCK}})).transcript.take(), Lines{"locks num"});
  EXPECT_EQ(Rig(digits.with({.keys = {KEY_A}})).transcript.take(), Lines{"locks num"});
  EXPECT_EQ(Rig(digits.with({.keys = {KEY_A, KEY_NUMLOCK}})).transcript.take(), kNothing);
}

TEST(Locks, AnInferredKeyboardGetsNumLockBeforeItsFirstDigitAndKeepsCapsLock) {
  Rig rig(inferredDevice());
  rig.frame({key(KEY_CAPSLOCK, 1), key(KEY_CAPSLOCK, 0)});
  EXPECT_EQ(rig.frame({key(KEY_KP1, 1)}), (Lines{"locks caps num", "key 79 down"}));
  EXPECT_EQ(rig.frame({key(KEY_KP2, 1)}), Lines{"key 80 down"});
}

TEST(Locks, FollowOnlyALightThatChangedInAGap) {
  Rig rig(keyboard());
  rig.frame({key(KEY_NUMLOCK, 1), key(KEY_NUMLOCK, 0)});
  evdev::DeviceState actual;
  EXPECT_EQ(rig.resync(actual), kNothing);
  actual.leds.set(LED_CAPSL);
  EXPECT_EQ(rig.resync(actual), Lines{"locks caps num"});
  rig.frame({{EV_LED, LED_CAPSL, 0}});
  EXPECT_EQ(rig.resync({}), kNothing);
}

}  // namespace
}  // namespace inputbus::test
