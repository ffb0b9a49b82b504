// Input goes first, and nothing else overtakes anything. These tests count events, and never time.

#include <gtest/gtest.h>

#include <array>
#include <atomic>
#include <map>
#include <random>
#include <set>
#include <thread>

#include "tests/bus/rig.h"

namespace inputbus::test {
namespace {

using namespace std::chrono_literals;
using Numbers = std::vector<int>;

// Input events carry negative numbers.
class InputFirst : public testing::Test, public Rig {
 protected:
  InputFirst() { collect("n"); }

  // `action` runs in the listener of each event.
  void onNumber(std::function<void(int)> action) {
    dispatcher.addCustomEventListener(
        "n", [action = std::move(action)](EventCustom* event) { action(*event->getPayload<int>()); });
  }

  Producer device = bus.makeProducer("device", {.priority = Priority::Input});
  Producer worker = bus.makeProducer("worker");
};

TEST(Classes, FollowFromTheOptionsUnlessOneIsGiven) {
  Rig rig;
  const auto classOf = [&rig](const ProducerOptions& options) {
    const Producer producer = rig.bus.makeProducer("p", options);
    return rig.bus.getProducerStats().back().priority;
  };
  EXPECT_EQ(classOf({}), Priority::Normal);
  EXPECT_EQ(classOf({.overflow = Overflow::Reject, .input = {.layout = "de"}}), Priority::Normal);
  EXPECT_EQ(classOf({.overflow = Overflow::Merge}), Priority::Input);
  EXPECT_EQ(classOf({.touchArea = {0, 0, 10, 10}}), Priority::Input);
  EXPECT_EQ(classOf({.kinds = {DeviceKind::Mouse}}), Priority::Input);
  EXPECT_EQ(classOf({.priority = Priority::Input}), Priority::Input);
  EXPECT_EQ(classOf({.kinds = {DeviceKind::Mouse}, .priority = Priority::Normal}), Priority::Normal);
}

TEST(Classes, AThreadsOwnLaneIsNormalThoughItMerges) {
  Rig rig({.overflow = Overflow::Merge});
  rig.bus.post("n");
  EXPECT_EQ(rig.bus.getProducerStats().at(0).priority, Priority::Normal);
}

TEST_F(InputFirst, ADevicesCustomEventsKeepTheirPlaceAmongItsInput) {
  tapeInput();
  onNumber([this](int number) { tape.push_back(std::to_string(number)); });
  worker.post("n", 1);
  worker.post(RawKey{KeyCode::B, true});
  device.post(RawKey{KeyCode::A, true});
  device.post("n", -1);
  device.post(RawKey{KeyCode::A, false});
  EXPECT_EQ(play(), (Lines{"down KEY_A", "-1", "up KEY_A", "1", "down KEY_B"}));
}

TEST_F(InputFirst, ItBreaksIntoARunOfOneNameAndABulkPost) {
  onNumber([this](int number) {
    if (number == 2 || number == 5) device.post("n", -number);
  });
  worker.post("n", 0);
  bus.pump();
  for (int number = 1; number <= 3; ++number) worker.post("n", number);
  worker.postBulk(EventName("n"), std::array{4, 5, 6});
  EXPECT_EQ(bus.pump(), 8U);
  EXPECT_EQ(numbers, (Numbers{0, 1, 2, -2, 3, 4, 5, -5, 6}));
}

TEST_F(InputFirst, ItBreaksIntoTheMovesOfANormalLane) {
  const auto listener = EventListenerTouchOneByOne::create();
  listener->onTouchBegan = [](Touch*, Event*) { return true; };
  listener->onTouchMoved = [this](Touch* touch, Event*) {
    numbers.push_back(static_cast<int>(touch->getLocationInView().x));
    if (numbers.back() == 2) device.post("n", -1);
  };
  dispatcher.addEventListenerWithFixedPriority(listener, 1);
  for (const float x : {0.0F, 1.0F, 2.0F, 3.0F}) postFingers(worker, {{0, x, 0}});
  bus.pump();
  EXPECT_EQ(numbers, (Numbers{1, 2, -1, 3}));
}

TEST_F(InputFirst, APumpStartsWithItThoughTheLastOneStoppedInMidRound) {
  for (int number = 1; number <= 3; ++number) worker.post("n", number);
  EXPECT_EQ(bus.pump(0ns), 1U);
  device.post("n", -1);
  EXPECT_EQ(bus.pump(0ns), 1U);
  EXPECT_EQ(bus.pump(0ns), 1U);
  device.post("n", -2);
  EXPECT_EQ(bus.pump(), 2U);
  EXPECT_EQ(numbers, (Numbers{1, -1, 2, -2, 3}));
}

TEST_F(InputFirst, AFloodOfItStarvesNoWorkerAndNoFlush) {
  onNumber([this](int number) {
    if (number < 0) device.post("n", number);
  });
  for (int count = 0; count < 10; ++count) device.post("n", -1);
  for (int number = 1; number <= 50; ++number) worker.post("n", number);
  bus.start();
  bus.flush();
  EXPECT_EQ(worker.getStats().dispatched, 50U);
  bus.stop();
  EXPECT_EQ(bus.getStats().depth, 0U);
}

TEST_F(InputFirst, AFloodThatTakesEveryBudgetStarvesNoWorkerAndNoFlush) {
  onNumber([this](int number) {
    if (number < 0) device.post("n", number);
  });
  for (int count = 0; count < 20; ++count) device.post("n", -1);
  for (int number = 1; number <= 5; ++number) worker.post("n", number);
  auto flushed = std::async(std::launch::async, [this] {
    bus.flush();
    return worker.getStats().dispatched;
  });
  while (flushed.wait_for(0s) != std::future_status::ready) bus.pump(0ns);
  EXPECT_EQ(flushed.get(), 5U);
}

TEST_F(InputFirst, AFloodOfItLetsAPumpReturnButAFlushGoesToTheEnd) {
  onNumber([this](int number) {
    if (number < 0) device.post("n", number);
  });
  for (int count = 0; count < 1000; ++count) device.post("n", -1);
  for (int number = 1; number <= 60; ++number) worker.post("n", number);
  EXPECT_LT(bus.pump(), 20'000U);
  EXPECT_GT(worker.getStats().dispatched, 0U);
  EXPECT_TRUE(isReadable(bus.getDescriptor()));
  bus.flush();
  EXPECT_EQ(worker.getStats().dispatched, 60U);
}

TEST_F(InputFirst, AStopDeliversBothClassesAndClosesBoth) {
  worker.post("n", 1);
  device.post("n", -1);
  bus.stop();
  EXPECT_EQ(numbers, (Numbers{-1, 1}));
  EXPECT_EQ(worker.post("n", 2), PostResult::Closed);
  EXPECT_EQ(device.post("n", -2), PostResult::Closed);
}

// Events are numbered as they are posted, from outside and from listeners, and pumped with and without a
// budget.
TEST(OrderPromise, HoldsForRandomPostsAndPumps) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    Rig rig;
    std::minstd_rand random(seed);
    std::array<Producer, 4> lanes;
    for (std::size_t index = 0; index < lanes.size(); ++index)
      lanes.at(index) =
          rig.bus.makeProducer("p", {.priority = index < 2 ? Priority::Input : Priority::Normal});

    std::map<int, int> waitingInput;  // How many normal events had begun when each was posted.
    std::set<int> waitingNormal;
    int posted = 0;
    int normalBegun = 0;
    const auto post = [&] {
      const bool isInput = random() % 10 < seed % 10;
      isInput ? void(waitingInput[posted] = normalBegun) : void(waitingNormal.insert(posted));
      lanes.at(random() % 2 + (isInput ? 0 : 2)).post(random() % 2 == 0 ? "a" : "b", posted++);
    };
    const auto hear = [&](EventCustom* event) {
      const int number = *event->getPayload<int>();
      ASSERT_TRUE(waitingInput.empty() || number <= waitingInput.begin()->first) << "input was overtaken";
      if (const auto input = waitingInput.extract(number)) {
        ASSERT_LE(normalBegun - input.mapped(), 1);
      } else {
        ASSERT_EQ(waitingNormal.extract(waitingNormal.begin()).value(), number);
        ++normalBegun;
      }
      if (posted < 3000 && random() % 4 != 0) post();
    };
    rig.dispatcher.addCustomEventListener("a", hear);
    rig.dispatcher.addCustomEventListener("b", hear);
    while (posted < 3000) {
      if (random() % 3 == 0) post();
      if (random() % 2 == 0) random() % 200 == 0 ? rig.bus.pump() : rig.bus.pump(0ns);
    }
    rig.bus.stop();
    ASSERT_TRUE(waitingInput.empty() && waitingNormal.empty()) << "seed " << seed;
  }
}

class BehindWorkers : public testing::TestWithParam<int> {};

TEST_P(BehindWorkers, AKeyWaitsForTheRunningEventAndAtMostOneMore) {
  Rig rig;
  // Both sides change or read it by read-modify-write, so an event that is counted later has seen the post.
  std::atomic<int> begun = 0;
  std::promise<int> begunWhenHeard;
  rig.dispatcher.addCustomEventListener("work", [&](EventCustom*) {
    ++begun;
    for (const auto end = std::chrono::steady_clock::now() + 2us; std::chrono::steady_clock::now() < end;) {
    }
  });
  const auto keys = EventListenerKeyboard::create();
  keys->onKeyPressed =
      keys->onKeyRepeated = [&](KeyCode, Event*) { std::exchange(begunWhenHeard, {}).set_value(begun); };
  rig.dispatcher.addEventListenerWithFixedPriority(keys, 1);
  Producer keyboard = rig.bus.makeProducer("keyboard", {.kinds = {DeviceKind::Keyboard}});
  rig.bus.start();

  std::vector<std::jthread> workers(GetParam());
  for (std::jthread& thread : workers) {
    thread = std::jthread([&rig](const std::stop_token& stop) {
      Producer worker = rig.bus.makeProducer("worker");
      const std::array<int, 256> batch{};
      while (!stop.stop_requested()) worker.postBulk(EventName("work"), batch, stop);
    });
  }
  for (int press = 0; press < 50; ++press) {
    while (rig.bus.getStats(Priority::Normal).depth < 1000) std::this_thread::yield();
    std::future<int> heard = begunWhenHeard.get_future();
    keyboard.post(RawKey{KeyCode::A, true});
    const int begunAtPost = begun.fetch_add(0);
    EXPECT_LE(heard.get() - begunAtPost, 1);
  }
  workers.clear();
  rig.bus.stop();
}

INSTANTIATE_TEST_SUITE_P(Flooding, BehindWorkers, testing::Values(1, 16));

}  // namespace
}  // namespace inputbus::test
