#include <gtest/gtest.h>

#include <algorithm>
#include <climits>

#include "tests/input/evdev/rig.h"

namespace inputbus::test {
namespace {

TEST(ProtocolB, ADragKeepsItsFirstAndLastPosition) {
  Rig rig(touchscreen());
  EXPECT_EQ(rig.frame({id(0), atX(10), atY(20), key(BTN_TOUCH, 1), axis(ABS_X, 10), axis(ABS_Y, 20)}),
            Lines{"touches 0:(10,20)"});
  EXPECT_EQ(rig.frame({atX(500), axis(ABS_X, 500)}), Lines{"touches 0:(500,20)"});
  EXPECT_EQ(rig.frame({atY(900), axis(ABS_MT_PRESSURE, 50)}), Lines{"touches 0:(500,900)*0.25"});
  EXPECT_EQ(rig.frame({axis(ABS_MT_TOUCH_MAJOR, 9)}), kNothing);
  EXPECT_EQ(rig.frame({id(-1), key(BTN_TOUCH, 0)}), Lines{"touches"});
}

TEST(ProtocolB, TheTouchAreaIsTheAxisRange) {
  EXPECT_EQ(Rig(touchscreen()).transcript.opened.at(0).options.touchArea, Rect(0, 0, 1920, 1080));
  EXPECT_EQ(Rig(singleTouchscreen()).transcript.opened.at(0).options.touchArea, Rect(100, -50, 1000, 500));
}

TEST(ProtocolB, ValuesAreNotClamped) {
  EXPECT_EQ(Rig(touchscreen()).frame({id(1), atX(-7), atY(5000)}), Lines{"touches 0:(-7,5000)"});
}

TEST(ProtocolB, TheSlotAndItsValuesPersist) {
  Rig rig(touchscreen());
  rig.frame({slot(59), id(7), atX(1), atY(2)});
  EXPECT_EQ(rig.frame({id(-1)}), Lines{"touches"});
  EXPECT_EQ(rig.frame({id(8), slot(3), id(9), atY(4)}), Lines{"touches 1:(0,4) 2:(1,2)"});
}

TEST(ProtocolB, ASlotsFirstContactMayRelyOnTheFirstValues) {
  evdev::Description device = touchscreen().describe();
  device.state.axes[ABS_X] = 390;
  device.state.axes[ABS_MT_SLOT] = 1;
  Rig rig(device);
  EXPECT_EQ(rig.frame({id(5), atY(8)}), Lines{"touches 0:(390,8)"});
  EXPECT_EQ(rig.frame({slot(1), id(-1)}), Lines{"touches"});
}

TEST(ProtocolB, TheIdAloneMakesAContact) {
  Rig rig(touchscreen());
  EXPECT_EQ(rig.frame({axis(ABS_X, 5), atX(5)}), kNothing);
  EXPECT_EQ(rig.frame({id(0)}), Lines{"touches 0:(5,0)"});
}

TEST(ProtocolB, ANewIdEndsOneContactAndBeginsAnother) {
  Rig rig(touchscreen());
  rig.frame({id(1), atX(1), atY(1)});
  EXPECT_EQ(rig.frame({id(2), atX(9)}), Lines{"touches 1:(9,1)"});
}

TEST(ProtocolB, OnlyTheNetChangeOfAFrameCounts) {
  Rig rig(touchscreen());
  EXPECT_EQ(rig.frame({id(1), atX(1), id(-1)}), kNothing);
  EXPECT_EQ(rig.frame({id(2), atX(2), atX(3)}), Lines{"touches 0:(3,0)"});
}

TEST(ProtocolB, TwoSlotsWithOneIdAreTwoContacts) {
  EXPECT_EQ(Rig(touchscreen()).frame({id(1), slot(1), id(1), atX(6)}), Lines{"touches 0:(0,0) 1:(6,0)"});
}

TEST(ProtocolB, ImpossibleSlotsAreIgnored) {
  EXPECT_EQ(Rig(touchscreen()).frame({slot(-1), id(1), slot(INT_MAX), id(2), slot(evdev::kMaxSlots), id(3)}),
            kNothing);
}

TEST(ProtocolB, AFingerThatWasDownAtOpenGivesNoEvent) {
  evdev::Description device = touchscreen().describe();
  device.state.slots = {{}, {.trackingId = 40, .x = 7, .y = 8}};
  device.state.axes[ABS_MT_SLOT] = 1;
  Rig rig(device);
  EXPECT_EQ(rig.frame({atX(70)}), kNothing);
  EXPECT_EQ(rig.frame({id(-1)}), kNothing);
  EXPECT_EQ(rig.frame({id(41)}), Lines{"touches 0:(70,8)"});
}

TEST(ProtocolB, APenBesideTheSlotsUsesThePlainAxes) {
  Rig rig(touchscreen().with({.keys = {BTN_TOOL_PEN}}));
  EXPECT_EQ(rig.frame({key(BTN_TOOL_PEN, 1), key(BTN_TOUCH, 1), axis(ABS_X, 3), axis(ABS_Y, 4)}),
            Lines{"touches 0:(3,4)"});
  rig.frame({key(BTN_TOUCH, 0)});
  EXPECT_EQ(rig.frame({id(1), atX(3), atY(4), key(BTN_TOUCH, 1)}), Lines{"touches 1:(3,4)"});
}

TEST(ProtocolA, ContactsAreFollowedByPositionInAnyOrder) {
  Rig rig(anonymousTouchscreen());
  EXPECT_EQ(rig.frame({atX(100), atY(100), kEndOfPacket}), Lines{"touches 0:(100,100)"});
  EXPECT_EQ(rig.frame({atX(900), atY(900), kEndOfPacket, atX(103), atY(101), kEndOfPacket}),
            Lines{"touches 0:(103,101) 1:(900,900)"});
  EXPECT_EQ(rig.frame({atX(901), atY(900), kEndOfPacket}), Lines{"touches 1:(901,900)"});
}

TEST(ProtocolA, EveryFormOfAnEmptyFrameLiftsThemAll) {
  for (const Events& empty : {Events{}, Events{kEndOfPacket}, Events{key(BTN_TOUCH, 0)},
                              Events{axis(ABS_MT_TOUCH_MAJOR, 0), atX(5), atY(5), kEndOfPacket}}) {
    Rig rig(anonymousTouchscreen());
    rig.frame({axis(ABS_MT_TOUCH_MAJOR, 9), atX(5), atY(5), kEndOfPacket, key(BTN_TOUCH, 1)});
    EXPECT_EQ(rig.frame(empty), Lines{"touches"});
  }
}

TEST(ProtocolA, AKeyInAFrameOfItsOwnLiftsNothing) {
  Rig rig(anonymousTouchscreen().with({.keys = {KEY_BACK}}));
  rig.frame({atX(5), atY(5), kEndOfPacket});
  EXPECT_EQ(rig.frame({key(KEY_BACK, 1)}), Lines{"key 158 down"});
}

TEST(ProtocolA, TheDevicesOwnIdsWinOverPosition) {
  Rig rig(anonymousTouchscreen());
  rig.frame({id(0), atX(1), atY(1), kEndOfPacket, id(1), atX(900), atY(900), kEndOfPacket});
  EXPECT_EQ(rig.frame({id(1), atX(1), atY(1), kEndOfPacket}), Lines{"touches 1:(1,1)"});
}

TEST(ProtocolA, IdsThatAreAllTheSameAreNoIds) {
  EXPECT_EQ(Rig(anonymousTouchscreen())
                .frame({id(0), atX(1), atY(1), kEndOfPacket, id(0), atX(9), atY(9), kEndOfPacket}),
            Lines{"touches 0:(1,1) 1:(9,9)"});
}

TEST(ProtocolA, AHugeRangeIsMatchedAsWellAsASmallOne) {
  Rig rig(DeviceSpec{.axes = {{ABS_MT_POSITION_X, {0, 999999}}, {ABS_MT_POSITION_Y, {0, 999999}}}});
  rig.frame({atX(0), atY(0), kEndOfPacket, atX(900000), atY(0), kEndOfPacket});
  EXPECT_EQ(rig.frame({atX(800000), atY(0), kEndOfPacket}), Lines{"touches 1:(800000,0)"});
}

TEST(ProtocolA, ContactsPastTheLimitOfMtdevAreIgnored) {
  Rig rig(anonymousTouchscreen());
  for (int step = 0; step < 3; ++step) {
    Events events;
    for (int finger = 0; finger < 200; ++finger) {
      events.insert(events.end(), {atX(finger * 9), atY(step), kEndOfPacket});
    }
    const std::string line = rig.frame(events).at(0);
    EXPECT_EQ(std::ranges::count(line, ':'), 31);
    EXPECT_TRUE(line.ends_with(" 30:(270," + std::to_string(step) + ")")) << line;
  }
  EXPECT_EQ(rig.frame({}), Lines{"touches"});
}

TEST(ProtocolA, AFingerThatWasDownAtOpenGivesNoEvent) {
  evdev::Description device = anonymousTouchscreen().describe();
  device.state.keys.set(BTN_TOUCH);
  Rig rig(device);
  EXPECT_EQ(rig.frame({atX(5), atY(5), kEndOfPacket}), kNothing);
  EXPECT_EQ(rig.frame({atX(6), atY(5), kEndOfPacket, atX(800), atY(9), kEndOfPacket}),
            Lines{"touches 1:(800,9)"});
}

TEST(SingleTouch, TouchesWhileBtnTouchIsDown) {
  Rig rig(singleTouchscreen());
  EXPECT_EQ(rig.frame({axis(ABS_X, 100), axis(ABS_Y, -50)}), kNothing);
  EXPECT_EQ(rig.frame({key(BTN_TOUCH, 1)}), Lines{"touches 0:(100,-50)"});
  EXPECT_EQ(rig.frame({axis(ABS_X, 1099)}), Lines{"touches 0:(1099,-50)"});
  EXPECT_EQ(rig.frame({key(BTN_TOUCH, 0)}), Lines{"touches"});
}

TEST(SingleTouch, ATouchThatWasDownAtOpenGivesNoEvent) {
  evdev::Description device = singleTouchscreen().describe();
  device.state.keys.set(BTN_TOUCH);
  Rig rig(device);
  EXPECT_EQ(rig.frame({axis(ABS_X, 200)}), kNothing);
  EXPECT_EQ(rig.frame({key(BTN_TOUCH, 0)}), kNothing);
  EXPECT_EQ(rig.frame({key(BTN_TOUCH, 1)}), Lines{"touches 0:(200,0)"});
}

TEST(SingleTouch, APanelMayUseOnlyItsSecondPairOfAxes) {
  Rig rig(singleTouchscreen().with({.axes = {{ABS_Z, {0, 4000}}, {ABS_RX, {0, 4000}}}}));
  EXPECT_EQ(rig.frame({key(BTN_TOUCH, 1), axis(ABS_Z, 4000), axis(ABS_RX, 0)}),
            Lines{"touches 0:(1099,-50)"});
}

TEST(SingleTouch, APanelThatReportsBtnLeftCanBeCalledATouchscreen) {
  Rig rig(absoluteMouse(), DeviceKind::Touchscreen);
  EXPECT_EQ(rig.frame({key(BTN_LEFT, 1), axis(ABS_X, 30), axis(ABS_Y, 40)}), Lines{"touches 0:(30,40)"});
  EXPECT_EQ(rig.frame({key(BTN_LEFT, 0)}), Lines{"touches"});
}

TEST(Pen, TouchesWithForceWhileTheTipIsDown) {
  Rig rig(pen());
  EXPECT_EQ(rig.frame({key(BTN_TOOL_PEN, 1), axis(ABS_X, 50), axis(ABS_Y, 60)}), kNothing);
  EXPECT_EQ(rig.frame({key(BTN_TOUCH, 1), axis(ABS_PRESSURE, 500)}), Lines{"touches 0:(50,60)*0.5"});
  EXPECT_EQ(rig.frame({key(BTN_STYLUS, 1), axis(ABS_PRESSURE, 2000)}), Lines{"touches 0:(50,60)*1"});
  EXPECT_EQ(rig.frame({key(BTN_TOUCH, 0), axis(ABS_PRESSURE, 0)}), Lines{"touches"});
}

}  // namespace
}  // namespace inputbus::test
