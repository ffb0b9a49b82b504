#include <gtest/gtest.h>

#include <algorithm>

#include "tests/kernel/host.h"
#include "tests/kernel/virtual_device.h"

namespace inputbus::test {
namespace {

// Far more frames than the kernel queues for a reader.
constexpr int kFlood = 5000;

Lines of(const std::string& device, const Lines& lines) {
  Lines its;
  for (const std::string& line : lines) {
    if (line.starts_with(device + ": ")) its.push_back(line.substr(device.size() + 2));
  }
  return its;
}

// A host that has opened these devices, with a mouse beside them that can stall the device thread.
class Reading : public ::testing::Test {
 protected:
  void SetUp() override { host.until("Test Mouse: connected"); }

  void whileUnread(const std::function<void()>& action) {
    host.whileDeviceThreadStalls([&] { pointer.send({rel(REL_X, 1)}); }, action);
  }

  VirtualDevice panel{touchscreen()};
  VirtualDevice keys{keyboard()};
  VirtualDevice pad{gamepad()};
  VirtualDevice pointer{mouse()};
  Host host{{.capacity = 128}};
};

TEST_F(Reading, ATapThatArrivesInOneReadIsDeliveredAsBoth) {
  whileUnread([&] { panel.send({id(1), atX(30), atY(40), kReport, id(-1)}); });
  EXPECT_EQ(of("Test Panel", host.until("Test Panel: ended")),
            (Lines{"began 0 at 30,40", "ended 0 at 30,40"}));
  whileUnread([&] { keys.send({key(KEY_A, 1), kReport, key(KEY_A, 0)}); });
  EXPECT_EQ(of("Test Keyboard", host.until("Test Keyboard: released")),
            (Lines{"pressed KEY_A", "released KEY_A"}));
}

TEST_F(Reading, TheTimestampIsTheKernelsAndNotThatOfTheRead) {
  Timestamp before;
  Timestamp after;
  whileUnread([&] {
    before = std::chrono::floor<std::chrono::microseconds>(std::chrono::steady_clock::now());
    keys.send({key(KEY_A, 1)});
    after = std::chrono::steady_clock::now();
  });
  host.until("Test Keyboard: pressed");
  EXPECT_GE(host.getLastTime(), before);
  EXPECT_LE(host.getLastTime(), after);
}

TEST_F(Reading, AfterSynDroppedALostReleaseComesOnceAndOtherDevicesDoNotNotice) {
  keys.send({key(KEY_A, 1), key(KEY_B, 1), key(KEY_FN, 1)});
  host.until("Test Keyboard: pressed 464");
  panel.send({id(1), atX(10), atY(10)});
  host.until("Test Panel: began");
  whileUnread([&] {
    keys.send({key(KEY_A, 0), key(KEY_FN, 0), key(KEY_C, 1)});
    for (int count = 0; count < kFlood; ++count) keys.send({key(KEY_B, 2)});
    panel.send({atX(20)});
  });
  Lines heard = host.until("log: the kernel dropped events of \"Test Keyboard\"");
  keys.send({key(KEY_B, 0)});
  std::ranges::copy(host.until("Test Keyboard: released KEY_B"), std::back_inserter(heard));
  panel.send({id(-1)});
  std::ranges::copy(host.until("Test Panel: ended"), std::back_inserter(heard));

  EXPECT_EQ(of("Test Keyboard", heard),
            (Lines{"released KEY_A", "released 464", "pressed KEY_C", "released KEY_B"}));
  EXPECT_EQ(of("Test Panel", heard), (Lines{"moved 0 at 20,10", "ended 0 at 20,10"}));
}

TEST_F(Reading, AfterSynDroppedAFingerStillDownDoesNotBeginTwice) {
  panel.send({id(1), atX(10), atY(10), slot(1), id(2), atX(20), atY(20), slot(2), id(3), atX(30), atY(30)});
  host.until("Test Panel: began 2");
  whileUnread([&] {
    panel.send({slot(1), id(-1), slot(2), id(4), atX(40)});
    for (int count = 1; count <= kFlood; ++count) panel.send({slot(0), atY(count % 1000 + 500)});
  });
  EXPECT_EQ(of("Test Panel", host.until("log: the kernel dropped events of \"Test Panel\"")),
            (Lines{"ended 1 at 20,20", "ended 2 at 30,30", "moved 0 at 10,500", "began 1 at 40,30"}));
  panel.send({id(-1)});  // With no ABS_MT_SLOT, so the current slot was read back too.
  EXPECT_EQ(host.until("Test Panel: ended"), Lines{"Test Panel: ended 0 at 10,500"});
}

TEST_F(Reading, AfterSynDroppedAControllerCatchesUp) {
  pad.send({key(BTN_SOUTH, 1), axis(ABS_HAT0X, 1)});
  host.until("Test Gamepad: pad down 1013");
  whileUnread([&] {
    pad.send({key(BTN_SOUTH, 0), axis(ABS_HAT0X, 0)});
    for (int count = kFlood; count >= 0; --count) pad.send({axis(ABS_Y, 32767 - count)});
  });
  EXPECT_EQ(of("Test Gamepad", host.until("log")), (Lines{"pad up 1004", "axis 1001 1", "pad up 1013"}));
}

TEST_F(Reading, AStalledListenerDoesNotStopTheDeviceThread) {
  VirtualDevice tablet(absoluteMouse());
  host.until("Test Tablet: connected");
  std::size_t posts = 0;
  const auto send = [&](const Events& events) {
    tablet.send(events);
    host.awaitPosts(++posts);
  };
  host.whileListenersStall([&] {
    for (int x = 25; x <= 1024; ++x) send({axis(ABS_X, x)});
    send({key(BTN_LEFT, 1)});
    send({key(BTN_LEFT, 0)});
    for (int x = 1049; x <= 2048; ++x) send({axis(ABS_X, x)});
  });
  Lines heard = host.until("Test Tablet: move at 960,0");
  EXPECT_LT(heard.size(), 300U);
  std::erase_if(heard, [](const std::string& line) { return line.starts_with("Test Tablet: move"); });
  EXPECT_EQ(heard, (Lines{"Test Tablet: down at 480,0", "Test Tablet: up at 480,0"}));
}

TEST(Opening, WhatIsHeldGivesNoEventButItsSlotAndPositionAreKnown) {
  VirtualDevice device(touchscreen().with(keyboard()));
  device.send({key(KEY_A, 1), id(1), atX(1), slot(5), id(2), atX(70), atY(80), key(BTN_TOUCH, 1)});
  Host host;
  device.send({key(KEY_A, 2), atX(71), kReport, key(KEY_A, 0), id(-1), kReport, id(3)});
  EXPECT_EQ(host.until("Test Panel: began"),
            (Lines{"Test Panel: connected", "Test Panel: began 0 at 71,80"}));
  EXPECT_EQ(host.finish(),
            (Lines{"Test Panel: cancelled 0 at 71,80 (device_lost)", "Test Panel: disconnected"}));
}

}  // namespace
}  // namespace inputbus::test
