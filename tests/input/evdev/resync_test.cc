#include <gtest/gtest.h>

#include "input/evdev/frame_assembler.h"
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

TEST(Resync, TheLossComesFirstEvenIfNothingWasHeld) {
  Rig rig(keyboard());
  rig.decoder.resync({}, {});
  EXPECT_EQ(rig.transcript.take(), Lines{"lost"});
  rig.frame({key(KEY_A, 1)});
  rig.decoder.resync({}, {});
  EXPECT_EQ(rig.transcript.take(), (Lines{"lost", "key 30 up"}));
  rig.decoder.cancel();
  EXPECT_EQ(rig.transcript.take(), (Lines{"lost", "cancel events_dropped"}));
}

TEST(Resync, AFingerWithNoIdStaysWhileThePanelIsTouched) {
  Rig rig(touchscreen());
  rig.frame({atX(4), atY(5), key(BTN_TOUCH, 1)});
  evdev::DeviceState actual;
  actual.slots = {{-1, 6, 7}};
  actual.keys.set(BTN_TOUCH);
  EXPECT_EQ(rig.resync(actual), Lines{"touches 0:(6,7)"});
  actual.keys.reset();
  EXPECT_EQ(rig.resync(actual), Lines{"touches"});
}

TEST(Resync, AFingerThatBecameAPalmInTheGapIsCancelled) {
  Rig rig(touchscreen());
  rig.frame({id(1)});
  evdev::DeviceState actual;
  actual.slots = {{.trackingId = 1, .toolType = MT_TOOL_PALM}};
  EXPECT_EQ(rig.resync(actual).at(0), "touches cancelling palm");
}

bool isKernelsRelease(const Events& events, int value = 1) {
  evdev::FrameAssembler frames;
  for (const evdev::InputEvent& event : events) frames.add(event);
  return frames.add({EV_SYN, SYN_REPORT, value}) == evdev::FrameAssembler::Step::Released;
}

TEST(Release, IsAFrameOfOnlyReleasesWithTheValueOne) {
  EXPECT_TRUE(isKernelsRelease({key(KEY_A, 0), key(BTN_TOUCH, 0)}));
  EXPECT_TRUE(isKernelsRelease({slot(1), id(-1), axis(ABS_PRESSURE, 0), key(BTN_TOUCH, 0)}));
  EXPECT_FALSE(isKernelsRelease({key(KEY_A, 0)}, 0));
  EXPECT_FALSE(isKernelsRelease({}));
  EXPECT_FALSE(isKernelsRelease({key(KEY_A, 2)}));
  EXPECT_FALSE(isKernelsRelease({key(KEY_A, 0), key(KEY_B, 1)}));
  EXPECT_FALSE(isKernelsRelease({{EV_MSC, MSC_SCAN, 4}, key(KEY_A, 0)}));
  EXPECT_FALSE(isKernelsRelease({id(-1), slot(1), atX(5)}));
}

TEST(Release, CancelsEvenASlottedFingerAndKeepsTheCurrentSlot) {
  Rig rig(touchscreen().with(keyboard()));
  rig.frame({slot(1), id(2), atX(8), slot(0), id(1), atX(4), key(BTN_TOUCH, 1), key(KEY_A, 1)});
  rig.decoder.release(Events{slot(1), id(-1), key(KEY_A, 0), key(BTN_TOUCH, 0)});
  EXPECT_EQ(rig.transcript.take(), Lines{"cancel device_lost"});
  EXPECT_EQ(rig.frame({id(3), key(BTN_TOUCH, 1), key(KEY_A, 1)}), (Lines{"touches 2:(8,0)", "key 30 down"}));
}

TEST(Cancel, WhatWasHeldIsForgottenAndItsEndIgnored) {
  Rig rig(touchscreen().with(keyboard()));
  rig.frame({id(1), atX(4), key(KEY_A, 1)});
  rig.decoder.cancel();
  EXPECT_EQ(rig.transcript.take(), (Lines{"lost", "cancel events_dropped"}));
  EXPECT_EQ(rig.frame({atX(5), key(KEY_A, 2)}), kNothing);
  EXPECT_EQ(rig.frame({id(-1), key(KEY_A, 0)}), kNothing);
  EXPECT_EQ(rig.frame({id(2)}), Lines{"touches 1:(5,0)"});
}

}  // namespace
}  // namespace inputbus::test
