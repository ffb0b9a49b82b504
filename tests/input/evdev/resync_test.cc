#include <gtest/gtest.h>

#include "tests/input/evdev/rig.h"

namespace inputbus::test {
namespace {

TEST(Resync, KeysCatchUpWithReleasesFirst) {
  Rig rig(keyboard());
  rig.frame({key(KEY_B, 1), key(KEY_FN, 1), key(KEY_C, 1)});
  evdev::DeviceState actual;
  actual.keys.set(KEY_A).set(KEY_C);
  EXPECT_EQ(rig.resync(actual), (Lines{"key 48 up", "key 464 up", "key 30 down"}));
  EXPECT_EQ(rig.resync(actual), kNothing);
}

TEST(Resync, AKeyHeldSinceOpenStaysSilent) {
  evdev::Description device = keyboard().describe();
  device.state.keys.set(KEY_A);
  Rig rig(device);
  EXPECT_EQ(rig.resync(device.state), kNothing);
  EXPECT_EQ(rig.resync({}), kNothing);
}

TEST(Resync, FingersStayEndAndBeginInOneFrame) {
  Rig rig(touchscreen());
  rig.frame({id(10), slot(1), id(11), slot(2), id(12)});
  evdev::DeviceState actual;
  actual.slots = {{10, 5, 6}, {-1, 0, 0}, {13, 7, 8}};
  EXPECT_EQ(rig.resync(actual), Lines{"touches 0:(5,6) 3:(7,8)"});
  EXPECT_EQ(rig.frame({atX(9)}), Lines{"touches 0:(9,6) 3:(7,8)"});  // The current slot was read back too.
}

TEST(Resync, ProtocolAWaitsForTheNextFrameOnlyWhileTouched) {
  Rig rig(anonymousTouchscreen());
  rig.frame({atX(5), atY(5), kEndOfPacket, key(BTN_TOUCH, 1)});
  evdev::DeviceState touched;
  touched.keys.set(BTN_TOUCH);
  EXPECT_EQ(rig.resync(touched), kNothing);
  EXPECT_EQ(rig.frame({atX(6), atY(5), kEndOfPacket}), Lines{"touches 0:(6,5)"});
  EXPECT_EQ(rig.resync({}), Lines{"touches"});
}

TEST(Resync, SticksAndHatsCatchUp) {
  Rig rig(gamepad());
  rig.frame({axis(ABS_X, 32767), axis(ABS_HAT0Y, -1)});
  EXPECT_EQ(rig.resync({}), (Lines{"axis 1000 0", "pad 1010 up"}));
}

TEST(Cancel, WhatWasHeldIsForgottenAndItsEndIgnored) {
  Rig rig(touchscreen().with(keyboard()));
  rig.frame({id(1), atX(4), key(KEY_A, 1)});
  rig.decoder.cancel();
  EXPECT_EQ(rig.transcript.take(), Lines{"cancel events_dropped"});
  EXPECT_EQ(rig.frame({atX(5), key(KEY_A, 2)}), kNothing);
  EXPECT_EQ(rig.frame({id(-1), key(KEY_A, 0)}), kNothing);
  EXPECT_EQ(rig.frame({id(2)}), Lines{"touches 1:(5,0)"});
}

}  // namespace
}  // namespace inputbus::test
