#include <gtest/gtest.h>

#include "tests/input/evdev/rig.h"

namespace inputbus::test {
namespace {

constexpr evdev::InputEvent kTouch = key(BTN_TOUCH, 1);
constexpr evdev::InputEvent kUntouch = key(BTN_TOUCH, 0);

constexpr evdev::InputEvent hoverAt(int distance) { return axis(ABS_MT_DISTANCE, distance); }

TEST(Lift, PressureZeroAndBtnTouchEndAContactThatKeepsItsId) {
  Rig rig(touchscreen());
  rig.frame({id(0), atX(1), pressure(100), kTouch});
  EXPECT_EQ(rig.frame({pressure(0), kUntouch}), Lines{"touches"});
  EXPECT_EQ(rig.frame({atX(9), pressure(100), kTouch}), Lines{"touches 1:(9,0)*0.5"});
  EXPECT_EQ(rig.frame({kUntouch}), kNothing);
  EXPECT_EQ(rig.frame({pressure(0)}), Lines{"touches"});
}

TEST(Lift, PressureZeroAloneIsNone) {
  for (const Events& first : {Events{id(0), pressure(100), kTouch}, Events{id(0), pressure(100)}}) {
    Rig rig(touchscreen());
    rig.frame(first);
    EXPECT_EQ(rig.frame({pressure(0)}), Lines{"touches 0:(0,0)"});
    EXPECT_EQ(rig.frame({slot(1), id(1), pressure(100)}), Lines{"touches 0:(0,0) 1:(0,0)*0.5"});
  }
}

TEST(Lift, APanelThatHasShownItLiftsByPressureLiftsOneOfTwoFingersSo) {
  Rig rig(touchscreen());
  rig.frame({id(0), pressure(100), slot(1), id(1), pressure(100), kTouch});
  rig.frame({pressure(0), slot(0), pressure(0), kUntouch});
  EXPECT_EQ(rig.frame({pressure(100), kTouch}), Lines{"touches 2:(0,0)*0.5"});
  EXPECT_EQ(rig.frame({slot(1), pressure(50)}), Lines{"touches 2:(0,0)*0.5 3:(0,0)*0.25"});
  EXPECT_EQ(rig.frame({pressure(0)}), Lines{"touches 2:(0,0)*0.5"});
  EXPECT_EQ(rig.frame({slot(0), pressure(0)}), Lines{"touches 2:(0,0)"});
}

TEST(Lift, APanelWithNoBtnTouchHasOnlyPressureToGoBy) {
  DeviceSpec device = touchscreen();
  device.keys.clear();
  Rig rig(device);
  rig.frame({id(0), pressure(100)});
  EXPECT_EQ(rig.frame({pressure(0)}), Lines{"touches"});
  EXPECT_EQ(rig.frame({pressure(100)}), Lines{"touches 1:(0,0)*0.5"});
}

TEST(Lift, WithNoPressureBtnTouchSpeaksOnlyForALoneContact) {
  Rig rig(touchscreen());
  rig.frame({id(0), kTouch});
  EXPECT_EQ(rig.frame({kUntouch}), Lines{"touches"});
  EXPECT_EQ(rig.frame({kTouch}), Lines{"touches 1:(0,0)"});
  rig.frame({slot(1), id(1)});
  EXPECT_EQ(rig.frame({id(-1), kUntouch}), Lines{"touches 1:(0,0)"});
  EXPECT_EQ(rig.frame({slot(0), atX(3)}), Lines{"touches 1:(3,0)"});
}

TEST(Lift, ALastPacketWithPressureZeroIsOne) {
  Rig rig(anonymousTouchscreen());
  rig.frame({atX(5), atY(5), pressure(9), kEndOfPacket, kTouch});
  EXPECT_EQ(rig.frame({atX(5), atY(5), pressure(0), kEndOfPacket, kUntouch}), Lines{"touches"});
  EXPECT_EQ(rig.frame({atX(7), atY(5), pressure(9), kEndOfPacket, kTouch}), Lines{"touches 1:(7,5)"});
}

TEST(Lift, AnIdThatWasKeptFromBeforeTheStartOrAGapStillGivesTouches) {
  evdev::Description live = touchscreen().describe();
  live.state.slots = {{.trackingId = 0}};
  for (const evdev::Description& device : {live, touchscreen().describe()}) {
    Rig rig(device);
    EXPECT_EQ(rig.frame({atX(9), pressure(100), kTouch}), Lines{"touches 0:(9,0)*0.5"});
    rig.decoder.cancel();
    rig.transcript.take();
    EXPECT_EQ(rig.frame({atX(8)}), kNothing);
    EXPECT_EQ(rig.frame({pressure(0), kUntouch}), kNothing);
    EXPECT_EQ(rig.frame({atX(7), pressure(100), kTouch}), Lines{"touches 1:(7,0)*0.5"});
    EXPECT_EQ(rig.frame({pressure(0), kUntouch}), Lines{"touches"});
  }
}

TEST(Hover, AFingerTouchesOnlyAtDistanceZero) {
  Rig rig(touchscreen());
  EXPECT_EQ(rig.frame({id(1), atX(1), hoverAt(9)}), kNothing);
  EXPECT_EQ(rig.frame({atX(2), hoverAt(0)}), Lines{"touches 0:(2,0)"});
  EXPECT_EQ(rig.frame({atX(3), hoverAt(1)}), Lines{"touches"});
  EXPECT_EQ(rig.frame({hoverAt(0)}), Lines{"touches 1:(3,0)"});
}

TEST(Hover, AlsoInPackets) {
  Rig rig(anonymousTouchscreen());
  EXPECT_EQ(rig.frame({atX(1), atY(1), hoverAt(9), kEndOfPacket}), kNothing);
  EXPECT_EQ(rig.frame({atX(2), atY(1), hoverAt(0), kEndOfPacket}), Lines{"touches 0:(2,1)"});
}

TEST(Hover, AFingerThatHoveredAtOpenCanLand) {
  evdev::Description device = touchscreen().describe();
  device.state.slots = {{.trackingId = 4, .distance = 9}};
  EXPECT_EQ(Rig(device).frame({hoverAt(0)}), Lines{"touches 0:(0,0)"});
}

TEST(Palm, IsCancelledWhileAnotherFingerEndsAndStaysOut) {
  Rig rig(touchscreen());
  rig.frame({id(1), slot(1), id(2), slot(2), id(3)});
  EXPECT_EQ(rig.frame({tool(MT_TOOL_PALM), slot(1), id(-1)}),
            (Lines{"touches 0:(0,0) 1:(0,0) cancelling palm", "touches 0:(0,0)"}));
  EXPECT_EQ(rig.frame({slot(2), tool(MT_TOOL_FINGER), atX(4)}), kNothing);
  EXPECT_EQ(rig.frame({id(4)}), Lines{"touches 0:(0,0) 3:(4,0)"});
}

TEST(Palm, MayBeMarkedInTheFrameThatLiftsItAndTheMarkStaysWithTheSlot) {
  Rig rig(touchscreen());
  rig.frame({id(1)});
  EXPECT_EQ(rig.frame({tool(MT_TOOL_PALM), id(-1)}).at(0), "touches cancelling palm");
  EXPECT_EQ(rig.frame({id(2)}), kNothing);
}

TEST(Palm, AlsoInPackets) {
  Rig rig(anonymousTouchscreen());
  rig.frame({atX(1), atY(1), kEndOfPacket});
  EXPECT_EQ(rig.frame({atX(1), atY(1), tool(MT_TOOL_PALM), kEndOfPacket}).at(0), "touches cancelling palm");
}

TEST(Palm, DoesNotClickOnAPanelThatIsCalledAMouse) {
  Rig rig(touchscreen(), DeviceKind::Mouse);
  rig.frame({id(1)});
  EXPECT_EQ(rig.frame({tool(MT_TOOL_PALM)}), Lines{"cancel palm"});
}

TEST(Palm, IsNoFingerOfATouchpadNorIsOneThatHovers) {
  for (const evdev::InputEvent& mark : {tool(MT_TOOL_PALM), hoverAt(1)}) {
    Rig rig(touchpad());
    rig.frame({id(1), mark, key(BTN_TOOL_FINGER, 1)});
    EXPECT_EQ(rig.frame({atX(100)}), kNothing);
    rig.frame({slot(1), id(2), key(BTN_TOOL_FINGER, 0), key(BTN_TOOL_DOUBLETAP, 1)});
    EXPECT_EQ(rig.frame({atX(20), slot(0), atX(300)}), Lines{"move 10,0"});
    rig.frame({slot(2), id(3), key(BTN_TOOL_DOUBLETAP, 0), key(BTN_TOOL_TRIPLETAP, 1)});
    EXPECT_EQ(rig.frame({atY(80), slot(1), atY(80)}), Lines{"scroll 0,1"});
  }
}

TEST(OtherAxes, APanelWithSlotsMaySendOnlyThePlainOnesInTheirOwnRange) {
  for (const DeviceSpec& panel : {touchscreen(), anonymousTouchscreen()}) {
    Rig rig(panel.with({.axes = {{ABS_X, {0, 3838}}, {ABS_Y, {0, 1079}}}}));
    EXPECT_EQ(rig.frame({kTouch, axis(ABS_X, 200), axis(ABS_Y, 7)}), Lines{"touches 0:(100,7)"});
    EXPECT_EQ(rig.resync({}), Lines{"touches"});
    EXPECT_EQ(rig.frame({kTouch, axis(ABS_X, 400)}), Lines{"touches 1:(200,0)"});
    EXPECT_EQ(rig.frame({kUntouch}), Lines{"touches"});
  }
}

TEST(OtherAxes, APanelMaySendIdsWithThePlainPositions) {
  EXPECT_EQ(Rig(touchscreen()).frame({id(1), kTouch, axis(ABS_X, 5)}), Lines{"touches 0:(5,0)"});
}

TEST(OtherAxes, AFingerWhoseIdComesAFrameLateIsOneTouch) {
  for (const evdev::InputEvent& position : {axis(ABS_X, 5), atX(5)}) {
    Rig rig(touchscreen());
    EXPECT_EQ(rig.frame({kTouch, position}), Lines{"touches 0:(5,0)"});
    EXPECT_EQ(rig.frame({id(1), atX(6)}), Lines{"touches 0:(6,0)"});
    EXPECT_EQ(rig.frame({id(-1)}), Lines{"touches"});
    EXPECT_EQ(rig.frame({kUntouch}), kNothing);
  }
}

TEST(OtherAxes, SlotsWithNoIdsGoByBtnTouch) {
  Rig rig(touchscreen());
  EXPECT_EQ(rig.frame({kTouch}), kNothing);
  EXPECT_EQ(rig.frame({atX(1), atY(2)}), Lines{"touches 0:(1,2)"});
  EXPECT_EQ(rig.frame({slot(1), atX(3), atY(4)}), Lines{"touches 0:(1,2) 1:(3,4)"});
  EXPECT_EQ(rig.frame({kUntouch}), Lines{"touches"});
  EXPECT_EQ(rig.frame({kTouch}), Lines{"touches 2:(3,4)"});
}

TEST(OtherAxes, SlotsWithNeitherGoByPressure) {
  Rig rig(DeviceSpec{
      .axes = {{ABS_MT_SLOT, {0, 1}}, {ABS_MT_POSITION_X, {0, 99}}, {ABS_MT_POSITION_Y, {0, 99}}}});
  EXPECT_EQ(rig.frame({atX(1), pressure(9)}), Lines{"touches 0:(1,0)"});
  EXPECT_EQ(rig.frame({pressure(0)}), Lines{"touches"});
}

TEST(OtherAxes, APanelWithSlotsMaySendPacketsFromWhichRepeatsAreDropped) {
  Rig rig(touchscreen());
  EXPECT_EQ(rig.frame({kTouch, id(0), atX(1), atY(2), kEndOfPacket}), Lines{"touches 0:(1,2)"});
  EXPECT_EQ(rig.frame({kEndOfPacket}), kNothing);
  EXPECT_EQ(rig.frame({atX(3), kEndOfPacket, id(1), atX(9), kEndOfPacket}), Lines{"touches 0:(3,2) 1:(9,2)"});
  EXPECT_EQ(rig.frame({atX(8), kEndOfPacket}), Lines{"touches 1:(8,2)"});
  EXPECT_EQ(rig.frame({kUntouch, kEndOfPacket}), Lines{"touches"});
}

TEST(OtherAxes, AStraySynMtReportDoesNotUndoSlots) {
  evdev::Description inferred;
  inferred.isInferred = true;
  for (const evdev::Description& device : {touchscreen().describe(), inferred}) {
    Rig rig(device);
    rig.frame({id(1), atX(1), atY(2)});
    EXPECT_EQ(rig.frame({id(-1), kEndOfPacket}), Lines{"touches"});
    rig.frame({id(2)});
    EXPECT_EQ(rig.frame({slot(1), id(3), atX(9), kEndOfPacket}), Lines{"touches 1:(1,2) 2:(9,0)"});
  }
}

TEST(OtherAxes, ASingleTouchPanelMaySendSlots) {
  EXPECT_EQ(Rig(singleTouchscreen()).frame({id(1), atX(200), slot(1), id(2), atX(300), kTouch}),
            Lines{"touches 0:(200,0) 1:(300,0)"});
}

}  // namespace
}  // namespace inputbus::test
