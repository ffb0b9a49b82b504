// What a device's lane does while the consumer is away. Not pumping is the stall.

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <thread>

#include "tests/bus/rig.h"

namespace inputbus::test {
namespace {

using namespace std::chrono_literals;
constexpr auto kLeft = EventMouse::MouseButton::BUTTON_LEFT;

class Overload : public testing::Test, public Rig {
 protected:
  explicit Overload(const BusOptions& options = {}) : Rig(options) {
    tapeInput();
    const auto mouse = EventListenerMouse::create();
    mouse->onMouseMove = [this](EventMouse* event) { deltas += event->getDeviceDelta(); };
    mouse->onMouseScroll = [this](EventMouse* event) {
      scrolled += {event->getScrollX(), event->getScrollY()};
    };
    dispatcher.addEventListenerWithFixedPriority(mouse, 1);
  }

  void TearDown() override {
    bus.flush();
    const Stats stats = bus.getStats();
    EXPECT_EQ(stats.accepted, stats.dispatched + stats.merged + stats.dropped);
  }

  Lines playLast(std::size_t count) {
    const Lines all = play();
    return {all.end() - static_cast<long>(std::min(count, all.size())), all.end()};
  }

  void click() {
    device.post(RawMouseButton{kLeft, true});
    device.post(RawMouseButton{kLeft, false});
  }

  Producer device = bus.makeProducer("device", {.capacity = 128, .overflow = Overflow::Merge});
  Vec2 deltas;
  Vec2 scrolled;
};

TEST_F(Overload, AClickBetweenTwoThousandMovesKeepsItsPlace) {
  bus.start();
  Stall stall(bus);
  device.post(RawMousePosition{0, 0});
  for (int count = 0; count < 1000; ++count)
    ASSERT_EQ(device.post(RawMouseMove{1, 0.5F}), PostResult::Accepted);
  click();
  for (int count = 0; count < 1000; ++count)
    ASSERT_EQ(device.post(RawMouseMove{-0.5F, 0.5F}), PostResult::Accepted);
  stall.release();
  EXPECT_EQ(playLast(4), (Lines{"cursor 1000,500", "click 1000,500", "unclick 1000,500", "cursor 500,1000"}));
  EXPECT_EQ(deltas, Vec2(500, 1000));
  const Stats stats = device.getStats();
  EXPECT_EQ(stats.accepted, 2003U);
  EXPECT_EQ(stats.dispatched, 132U);
  EXPECT_EQ(stats.dropped, 0U);
}

TEST_F(Overload, MergedMovesStopAtTheEdgeAsSingleOnesDo) {
  for (int count = 0; count < 1000; ++count) device.post(RawMouseMove{5, -5});
  for (int count = 0; count < 20; ++count) device.post(RawMouseMove{-5, 5});
  EXPECT_EQ(playLast(1), Lines{"cursor 1819,100"});
}

TEST_F(Overload, PositionsAndMovesMergeWithoutLosingEither) {
  for (int count = 0; count < 500; ++count) {
    device.post(RawMousePosition{static_cast<float>(count), 7});
    device.post(RawMouseMove{2, 1});
  }
  EXPECT_EQ(playLast(1), Lines{"cursor 501,8"});
  EXPECT_EQ(deltas, Vec2(1000, 500));
}

TEST_F(Overload, FingersMergeButNeverAcrossABeginOrAnEnd) {
  for (int step = 0; step <= 1000; ++step) postFingers(device, {{0, static_cast<float>(step), 0}});
  for (int step = 0; step <= 1000; ++step)
    postFingers(device, {{0, 1000, 1}, {1, 5, static_cast<float>(step)}});
  for (int step = 0; step <= 1000; ++step) postFingers(device, {{1, 5 + static_cast<float>(step), 1000}});
  EXPECT_EQ(playLast(6), (Lines{"moved 0@1000,0", "moved 0@1000,1", "began 1@5,0", "moved 1@5,1000",
                                "ended 0@1000,1", "moved 1@1005,1000"}));
}

TEST_F(Overload, TheWheelSumsAndEachAxisKeepsItsLastValue) {
  const auto stream = [&](float last) {
    for (int count = 999; count >= 0; --count) {
      device.post(RawScroll{-1, 0.25F});
      device.post(RawControllerAxis{1000, last / static_cast<float>(count + 1)});
      device.post(RawControllerAxis{1001, -last / static_cast<float>(count + 1)});
    }
  };
  stream(1);
  device.post(RawControllerButton{1004, true});
  stream(0.5F);
  EXPECT_EQ(playLast(6), (Lines{"axis 1000=1", "axis 1001=-1", "button 1004=1", "scroll -1000,250",
                                "axis 1000=0.5", "axis 1001=-0.5"}));
  EXPECT_EQ(scrolled, Vec2(-2000, 500));
}

TEST_F(Overload, MergedMotionComesKindByKindAndAxesInTheOrderOfTheirLastMove) {
  Producer small = bus.makeProducer("small", {.capacity = 1, .overflow = Overflow::Merge});
  postFingers(small, {{0, 1, 1}});
  small.post(RawControllerAxis{1000, 0.25F});
  small.post(RawControllerAxis{1001, 1});
  small.post(RawControllerAxis{1000, 0.5F});
  postFingers(small, {{0, 2, 2}});
  small.post(RawScroll{0, 1});
  small.post(RawMousePosition{10, 10});
  small.post(RawMouseMove{5, 5});
  Lines heard = play();
  std::erase(heard, "pad small");
  EXPECT_EQ(heard, (Lines{"began 0@1,1", "cursor 10,10", "cursor 15,15", "scroll 0,1", "moved 0@2,2",
                          "axis 1001=1", "axis 1000=0.5"}));
}

TEST_F(Overload, TheLastMergedMoveArrivesThoughTheDeviceFallsSilent) {
  std::promise<void> arrived;
  const auto mouse = EventListenerMouse::create();
  mouse->onMouseMove = [&](EventMouse* event) {
    if (event->getLocationInView().x == 999) arrived.set_value();
  };
  dispatcher.addEventListenerWithFixedPriority(mouse, 2);
  bus.start();
  Stall stall(bus);
  for (int x = 0; x < 1000; ++x) device.post(RawMousePosition{static_cast<float>(x), 0});
  stall.release();
  arrived.get_future().wait();
  EXPECT_GT(device.getStats().merged, 0U);
}

TEST_F(Overload, AsManyClicksAsPlacesAllArrive) {
  for (int count = 0; count < 128; ++count) {
    for (int move = 0; move < 200; ++move) device.post(RawMouseMove{0, 0});
    click();
  }
  const Lines lines = play();
  EXPECT_EQ(std::ranges::count(lines, "click 960,540"), 128);
  EXPECT_EQ(std::ranges::count(lines, "unclick 960,540"), 128);
}

TEST_F(Overload, AHeldKeyDoesNotOverflowTheLane) {
  for (int count = 0; count < 5000; ++count) device.post(RawKey{KeyCode::A, true});
  device.post(RawKey{KeyCode::A, false});
  EXPECT_EQ(playLast(2), (Lines{"repeat KEY_A", "up KEY_A"}));
}

TEST_F(Overload, PressesAloneResetTheStreamLoudlyAndInBoundedSpace) {
  postFingers(device, {{0, 1, 1}});
  device.post(RawKey{KeyCode::A, true});
  for (int count = 0; count < 5000; ++count) {
    click();
    device.post(RawControllerAxis{1000, 1});
  }
  EXPECT_LE(device.getStats().depth, 4U * 128);
  const Lines lines = play();
  EXPECT_EQ(std::ranges::count(lines, "cancelled 0@1,1 (overflow)"), 1);
  EXPECT_EQ(std::ranges::count(lines, "up KEY_A (overflow)"), 1);
  EXPECT_EQ(std::ranges::count(lines, "click 960,540"), std::ranges::count(lines, "unclick 960,540"));
  EXPECT_GT(device.getStats().dropped, 9000U);
  EXPECT_EQ(log.count("overflow"), 1);

  // What was down at the reset makes no false tap, and new input works.
  postFingers(device, {{0, 2, 2}, {1, 3, 3}});
  device.post(RawKey{KeyCode::A, true});
  device.post(RawKey{KeyCode::A, false});
  postFingers(device, {});
  postFingers(device, {{0, 4, 4}});
  EXPECT_EQ(play(), (Lines{"began 0@3,3", "ended 0@3,3", "began 0@4,4"}));
}

TEST_F(Overload, AnOverflowIsLoggedAfterACancelTooAndLosesNoScreenSize) {
  dispatcher.addCustomEventListener(EVENT_COME_TO_FOREGROUND,
                                    [&](EventCustom*) { tape.emplace_back("foreground"); });
  for (int count = 0; count < 128; ++count) click();
  device.cancelInput();
  click();
  device.post(RawFrameSize{100, 100});
  device.post(RawLifeCycle::ComeToForeground);
  device.post(RawFrameSize{300, 200});
  EXPECT_EQ(playLast(1), Lines{"foreground"});
  EXPECT_EQ(director.getFrameSize(), Size(300, 200));
  EXPECT_EQ(log.count("overflow"), 1);
}

TEST_F(Overload, AnOverflowIsALossAndKeepsEachSwitchsLastState) {
  const auto devices = EventListenerDevice::create();
  devices->onInputLost = [&](EventDevice*) { tape.emplace_back("lost"); };
  dispatcher.addEventListenerWithFixedPriority(devices, 1);
  const auto switches = EventListenerSwitch::create();
  switches->onSwitch = [&](EventSwitch* event) {
    tape.push_back(std::to_string(event->getCode()) + (event->isOn() ? " on" : " off"));
  };
  dispatcher.addEventListenerWithFixedPriority(switches, 1);
  for (int count = 0; count < 200; ++count) click();
  for (int count = 0; count < 1000; ++count) {
    device.post(RawSwitch{EventSwitch::Lid, count % 2 == 1});
    device.post(RawSwitch{EventSwitch::Dock, count % 2 == 0});
  }
  EXPECT_LE(device.getStats().depth, 4U * 128);
  EXPECT_EQ(playLast(3), (Lines{"lost", "0 on", "5 off"}));
  EXPECT_THROW(device.post(RawSwitch{-1}), std::invalid_argument);
  EXPECT_THROW(device.post(RawSwitch{4096}), std::invalid_argument);
}

TEST_F(Overload, ALossGetsThroughAFullLaneInBoundedSpace) {
  int losses = 0;
  const auto devices = EventListenerDevice::create();
  devices->onInputLost = [&](EventDevice*) { ++losses; };
  dispatcher.addEventListenerWithFixedPriority(devices, 1);
  for (const Overflow overflow : {Overflow::Merge, Overflow::Reject}) {
    Producer full = bus.makeProducer("full", {.capacity = 4, .overflow = overflow});
    for (int round = 0; round < 2; ++round) {
      for (int count = 0; count < 4; ++count) full.post(RawMouseMove{1, 1});
      for (int count = 0; count < 1000; ++count) {
        EXPECT_EQ(full.post(RawInputLost{}), PostResult::Accepted);
        full.post(RawMouseMove{1, 1});
      }
      EXPECT_LE(full.getStats().depth, 8U);
      play();
      EXPECT_EQ(std::exchange(losses, 0), 1);
    }
  }
}

TEST_F(Overload, ACancelKeepsItsReasonOnceTheLaneHasDrained) {
  for (int count = 0; count < 200; ++count) device.post(RawControllerAxis{1000, 1});
  play();
  device.cancelInput();
  EXPECT_EQ(play(), Lines{"axis 1000=0 (device_lost)"});
}

TEST_F(Overload, RepeatedCancelsStayBounded) {
  for (int count = 0; count < 5000; ++count) {
    device.post(RawControllerAxis{1000, 1});
    device.cancelInput();
  }
  EXPECT_LE(device.getStats().depth, 130U);
  EXPECT_EQ(playLast(1), Lines{"axis 1000=0"});
}

TEST_F(Overload, CancelsAndReleasesGetThroughAnyFullLane) {
  Producer strict = bus.makeProducer("strict", {.capacity = 3, .overflow = Overflow::Reject});
  strict.post(RawKey{KeyCode::A, true});
  strict.post(RawKey{KeyCode::B, true});
  postFingers(strict, {{0, 1, 1}});
  EXPECT_EQ(strict.post(RawKey{KeyCode::C, true}), PostResult::Full);
  EXPECT_EQ(strict.post(RawKey{KeyCode::C, false}), PostResult::Full);
  EXPECT_EQ(strict.post(RawKey{KeyCode::A, false}), PostResult::Accepted);
  EXPECT_EQ(postFingers(strict, {}), PostResult::Accepted);
  strict.cancelInput();
  EXPECT_EQ(playLast(3), (Lines{"up KEY_A", "ended 0@1,1", "up KEY_B (device_lost)"}));
}

TEST_F(Overload, MotionNeverMergesAcrossACustomEvent) {
  dispatcher.addCustomEventListener("note", [&](EventCustom*) { tape.emplace_back("note"); });
  for (int x = 0; x < 200; ++x) device.post(RawMousePosition{static_cast<float>(x), 0});
  EXPECT_EQ(device.post("note"), PostResult::Full);
  bus.pump(0ns);
  bus.pump(0ns);
  EXPECT_EQ(device.post("note"), PostResult::Accepted);
  device.post(RawMousePosition{500, 0});
  EXPECT_EQ(playLast(3), (Lines{"cursor 199,0", "note", "cursor 500,0"}));
}

TEST_F(Overload, NothingIsLostWhileTheConsumerRacesTheMerging) {
  Producer tiny = bus.makeProducer("tiny", {.capacity = 1, .overflow = Overflow::Merge});
  bus.start();
  std::minstd_rand random(1);
  for (int count = 0; count < 100000; ++count) {
    tiny.post(RawMouseMove{1, -2});
    tiny.post(RawScroll{0, 1});
    if (random() % 500 == 0) std::this_thread::yield();
  }
  bus.stop();
  EXPECT_EQ(deltas, Vec2(100000, -200000));
  EXPECT_EQ(scrolled, Vec2(0, 100000));
}

class OncePerFrame : public Overload {
 protected:
  OncePerFrame() : Overload({.mergeMoves = true}) {}
};

TEST_F(OncePerFrame, EachDevicesMovesArriveAsOneEventWithSamples) {
  std::vector<std::vector<float>> samples;
  const auto keep = [&](const PointerPath& path) {
    samples.emplace_back();
    for (const MotionSample& sample : path.getSamples()) samples.back().push_back(sample.locationInView.x);
  };
  const auto mouse = EventListenerMouse::create();
  mouse->onMouseMove = [&](EventMouse* event) { keep(*event); };
  const auto touch = EventListenerTouchOneByOne::create();
  touch->onTouchBegan = [](Touch*, Event*) { return true; };
  touch->onTouchMoved = [&](Touch* finger, Event*) {
    keep(*finger);
    EXPECT_EQ(finger->getDelta(), Vec2(3, 0));
  };
  dispatcher.addEventListenerWithFixedPriority(mouse, 2);
  dispatcher.addEventListenerWithFixedPriority(touch, 2);

  Producer panel = bus.makeProducer("panel", {.priority = Priority::Input});
  for (const float x : {0.0F, 1.0F, 2.0F, 3.0F}) {
    postFingers(panel, {{0, x, 0}});
    device.post(RawMouseMove{1, 0});
  }
  click();
  device.post(RawMouseMove{1, 0});
  postFingers(panel, {});
  EXPECT_EQ(play(), (Lines{"began 0@0,0", "moved 0@3,0", "cursor 964,540", "click 964,540", "unclick 964,540",
                           "cursor 965,540", "ended 0@3,0"}));
  EXPECT_EQ(samples, (std::vector<std::vector<float>>{{1, 2, 3}, {961, 962, 963, 964}, {}}));
  EXPECT_EQ(deltas, Vec2(5, 0));
  EXPECT_EQ(bus.getStats().merged, 5U);
}

TEST_F(OncePerFrame, MovesMergeAcrossBatchesAndWhileLatencyIsSampled) {
  bus.setLatencySampling(true);
  Producer panel = bus.makeProducer("panel");
  for (int x = 0; x <= 1000; ++x) postFingers(panel, {{0, static_cast<float>(x), 0}});
  EXPECT_EQ(play(), (Lines{"began 0@0,0", "moved 0@1000,0"}));
}

}  // namespace
}  // namespace inputbus::test
