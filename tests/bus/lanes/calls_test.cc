// Each call of the bus, on the dispatch thread and off it.

#include <gtest/gtest.h>
#include <unistd.h>

#include <array>
#include <thread>

#include "bus/dispatch/latency_histogram.h"
#include "tests/bus/lanes/rig.h"

namespace inputbus::test {
namespace {

using namespace std::chrono_literals;
using Numbers = std::vector<int>;

TEST(DispatchCustomEvent, RunsAtOnceOnTheDispatchThreadAndQueuesFromOthers) {
  Rig rig;
  const auto& heard = rig.collect("n");
  EXPECT_EQ(onAnotherThread([&] { return rig.dispatcher.dispatchCustomEvent("n", 2); }),
            PostResult::Accepted);
  rig.dispatcher.dispatchCustomEvent("n", 1);
  EXPECT_EQ(heard, Numbers{1});
  rig.bus.pump();
  EXPECT_EQ(heard, (Numbers{1, 2}));
}

TEST(DispatchCustomEvent, QueuesUserDataAsItIs) {
  Rig rig;
  int data = 0;
  void* received = nullptr;
  rig.dispatcher.addCustomEventListener("data", [&](EventCustom* event) { received = event->getUserData(); });
  onAnotherThread([&] { return rig.dispatcher.dispatchCustomEvent("data", &data); });
  rig.bus.pump();
  EXPECT_EQ(received, &data);
}

TEST(Payloads, OfEverySizeAndAlignmentArriveWhole) {
  struct alignas(128) Aligned {
    int value;
  };
  Rig rig;
  Lines heard;
  const std::string longName(3000, 'n');
  const auto listen = [&](EventCustom* event) {
    if (auto* text = event->getPayload<std::string>()) heard.push_back(*text);
    if (auto* owner = event->getPayload<std::unique_ptr<int>>())
      heard.push_back(std::to_string(*std::exchange(*owner, {})));
    if (auto* large = event->getPayload<std::array<int, 2000>>())
      heard.push_back(std::to_string(large->back()));
    if (auto* aligned = event->getPayload<Aligned>()) {
      heard.push_back(std::to_string(aligned->value + reinterpret_cast<std::uintptr_t>(aligned) % 128));
    }
    if (!event->hasPayload()) heard.push_back(event->getEventName().substr(0, 3));
  };
  rig.dispatcher.addCustomEventListener("any", listen);
  rig.dispatcher.addCustomEventListener(longName, listen);

  std::string borrowed = "text";
  std::string name = "any";
  rig.bus.post(name, borrowed.c_str());
  borrowed = name = "gone";
  char buffer[] = "array";
  rig.bus.post("any", buffer);
  buffer[0] = 0;
  rig.bus.post("any", std::make_unique<int>(5));
  std::array<int, 2000> large{};
  large.back() = 6;
  rig.bus.post(EventName("any"), large);
  rig.bus.post("any", Aligned{7});
  rig.bus.post(longName);
  rig.bus.pump();
  EXPECT_EQ(heard, (Lines{"text", "array", "5", "6", "7", "nnn"}));
}

TEST(Payloads, SurviveWhileTheirLanesStorageIsReused) {
  Rig rig;
  int next = 0;
  const auto textOf = [](int number) { return std::string(number % 90, 'x') + std::to_string(number); };
  rig.dispatcher.addCustomEventListener(
      "text", [&](EventCustom* event) { ASSERT_EQ(*event->getPayload<std::string>(), textOf(next++)); });
  Producer producer = rig.bus.makeProducer("p", {.capacity = 300});
  producer.post("a short name first, so that the chunks are small");
  rig.bus.start();
  for (int number = 0; number < 20000; ++number) producer.post("text", textOf(number));
  rig.bus.stop();
  EXPECT_EQ(next, 20000);
}

TEST(Payloads, KeepTheirNamesWhenManyArePostedInTurn) {
  Rig rig;
  std::vector<std::string> names = {"", std::string(3000, 'x')};
  for (int count = 0; count < 300; ++count)
    names.push_back(std::string(count % 30, 'n') + std::to_string(count));
  std::size_t heard = 0;
  for (const std::string& name : names) {
    rig.dispatcher.addCustomEventListener(name, [&](EventCustom* event) {
      ASSERT_EQ(event->getEventName(), name);
      ASSERT_EQ(name, names[*event->getPayload<std::size_t>()]);
      ++heard;
    });
  }
  rig.bus.start();
  for (std::size_t count = 0; count < 20000; ++count) {
    const std::size_t index = count / 2 * 7 % names.size();
    if (count % 5 == 0) rig.bus.post(EventName(names[index]), index);
    if (count % 5 == 1) rig.bus.post(names[index], index);
    if (count % 5 > 1) rig.dispatcher.dispatchCustomEvent(names[index], index);
  }
  rig.bus.stop();
  EXPECT_EQ(heard, 20000U);
}

TEST(Post, GivesFullWithItsArgumentUntouched) {
  Rig rig({.capacity = 1, .overflow = Overflow::Reject});
  onAnotherThread([&] {
    auto payload = std::make_unique<int>(1);
    rig.bus.post("fill");
    // NOLINTBEGIN(bugprone-use-after-move)
    EXPECT_EQ(rig.bus.post("n", std::move(payload)), PostResult::Full);
    EXPECT_EQ(rig.dispatcher.dispatchCustomEvent("n", std::move(payload)), PostResult::Full);
    EXPECT_NE(payload, nullptr);
    // NOLINTEND(bugprone-use-after-move)
    EXPECT_THROW(rig.bus.invoke([] {}).get(), std::runtime_error);
  });
}

TEST(Post, AWaitEndsAtItsLimitItsTokenOrAStop) {
  Rig rig;
  Producer producer = rig.bus.makeProducer("p", {.capacity = 1});
  producer.post("fill");
  const auto waitThen = [&](const auto& post, const auto& interrupt) {
    std::promise<int> thread;
    auto result = std::async(std::launch::async, [&] {
      thread.set_value(gettid());
      return post();
    });
    waitUntilAsleep(thread.get_future().get());
    interrupt();
    return result.get();
  };
  EXPECT_EQ(onAnotherThread([&] { return producer.post("n", 1, 2ms); }), PostResult::Full);
  EXPECT_EQ(onAnotherThread([&] { return producer.post("n", -1h); }), PostResult::Full);
  std::stop_source source;
  EXPECT_EQ(waitThen([&] { return producer.post(RawScroll{}, source.get_token()); },
                     [&] { source.request_stop(); }),
            PostResult::Full);
  EXPECT_EQ(waitThen([&] { return producer.post("n", 1, std::chrono::hours::max()); },
                     [&] { onAnotherThread([&] { rig.bus.stop(); }); }),
            PostResult::Closed);
  EXPECT_EQ(producer.getStats().refused, 4U);
}

TEST(Post, WorksFromTheDestructorOfAThreadLocal) {
  struct Farewell {
    ~Farewell() { bus->post("n", 2); }
    Bus* bus = nullptr;
  };
  Rig rig;
  const auto& heard = rig.collect("n");
  std::thread([&] {
    thread_local Farewell farewell;
    farewell.bus = &rig.bus;
    rig.bus.post("n", 1);
  }).join();
  rig.bus.pump();
  EXPECT_EQ(heard, (Numbers{1, 2}));
}

TEST(Post, OneThreadServesSeveralBuses) {
  Rig first;
  first.collect("n");
  for (int number = 0; number < 3; ++number) {
    Rig other;
    other.collect("n");
    first.bus.post("n", number);
    other.bus.post("n", 10 + number);
    other.bus.pump();
    EXPECT_EQ(other.numbers, Numbers{10 + number});
  }
  first.bus.pump();
  EXPECT_EQ(first.numbers, (Numbers{0, 1, 2}));
}

TEST(Invoke, RunsAtOnceOrOnTheBusesThreadAndCarriesResultsAndErrors) {
  Rig rig;
  EXPECT_EQ(rig.bus.invoke([] { return 1; }).wait_for(0s), std::future_status::ready);
  rig.bus.start();
  EXPECT_NE(rig.bus.invoke([] { return std::this_thread::get_id(); }).get(), std::this_thread::get_id());
  EXPECT_EQ(*rig.bus.invoke([owned = std::make_unique<int>(3)]() mutable { return std::move(owned); }).get(),
            3);
  EXPECT_THROW(rig.bus.invoke([] { throw std::out_of_range("x"); }).get(), std::out_of_range);
  rig.bus.stop();
  EXPECT_THROW(onAnotherThread([&] { rig.bus.invoke([] {}).get(); }), std::runtime_error);
}

TEST(Pump, WithABudgetMakesProgressInOrder) {
  Rig rig;
  const auto& heard = rig.collect("n");
  rig.bus.makeProducer("its closing is no event");
  Producer other = rig.bus.makeProducer("other");
  rig.bus.post("n", 0);
  other.post("n", 1);
  other.post("n", 2);
  rig.bus.post("n", 3);
  EXPECT_EQ(rig.bus.pump(0ns), 1U);
  EXPECT_EQ(rig.bus.pump(0ns), 1U);
  EXPECT_EQ(rig.bus.pump(std::chrono::nanoseconds::max()), 2U);
  EXPECT_EQ(heard, (Numbers{0, 1, 2, 3}));
}

TEST(Pump, IsWhatAFrameDoesUnlessTheBusIsStarted) {
  Rig rig;
  const auto& heard = rig.collect("n");
  rig.bus.post("n", 1);
  rig.director.mainLoop(0.016F);
  EXPECT_EQ(heard, Numbers{1});
  rig.bus.start();
  EXPECT_THROW(rig.director.mainLoop(0.016F), std::logic_error);
}

TEST(Flush, ReturnsThoughTheHostsBudgetNeverCoversARound) {
  Rig rig;
  std::atomic<bool> isHeard = false;
  rig.dispatcher.addCustomEventListener("again", [&](EventCustom*) { rig.bus.post("again"); });
  rig.dispatcher.addCustomEventListener("mine", [&](EventCustom*) { isHeard = true; });
  for (int count = 0; count < 20; ++count) rig.bus.post("again");
  auto flushed = std::async(std::launch::async, [&] {
    rig.bus.post("mine");
    rig.bus.flush();
    return isHeard.load();
  });
  while (flushed.wait_for(0s) != std::future_status::ready) rig.bus.pump(0ns);
  EXPECT_TRUE(flushed.get());
}

TEST(Stop, DrainsReleasesAndTakesTheRole) {
  Rig rig;
  rig.tapeInput();
  rig.bus.start();
  Producer keyboard = rig.bus.makeProducer("keyboard");
  keyboard.post(RawKey{KeyCode::A, true});
  postFingers(keyboard, {{.id = 3, .x = 1, .y = 2}});
  EXPECT_FALSE(rig.bus.isDispatchThread());
  rig.bus.stop();
  EXPECT_EQ(rig.tape,
            (Lines{"down KEY_A", "began 0@1,2", "cancelled 0@1,2 (bus_stopped)", "up KEY_A (bus_stopped)"}));
  EXPECT_TRUE(rig.bus.isDispatchThread());
  EXPECT_EQ(keyboard.post(RawKey{KeyCode::A, false}), PostResult::Closed);
  EXPECT_EQ(rig.bus.makeProducer("late").post("n"), PostResult::Closed);
  onAnotherThread([&] { rig.bus.flush(); });
  rig.bus.stop();
}

TEST(Stop, FromAnotherThreadLeavesTheDrainingToTheHost) {
  Rig rig;
  rig.tapeInput();
  Producer keyboard = rig.bus.makeProducer("keyboard");
  keyboard.post(RawKey{KeyCode::A, true});
  onAnotherThread([&] { rig.bus.stop(); });
  EXPECT_TRUE(rig.tape.empty());
  EXPECT_TRUE(isReadable(rig.bus.getDescriptor()));
  rig.bus.pump();
  EXPECT_EQ(rig.tape, (Lines{"down KEY_A", "up KEY_A (bus_stopped)"}));
}

TEST(Stop, InACallbackOnlyCloses) {
  Rig rig;
  const auto& heard = rig.collect("n");
  rig.dispatcher.addCustomEventListener("quit", [&](EventCustom*) {
    rig.bus.stop();
    EXPECT_TRUE(heard.empty());
    EXPECT_EQ(rig.bus.post("n", 2), PostResult::Closed);
  });
  rig.bus.post("quit");
  rig.bus.post("n", 1);
  rig.bus.start();
  rig.bus.flush();
  EXPECT_EQ(heard, Numbers{1});
}

TEST(Destruction, OfAPumpedBusCallsNoListenerAndWarns) {
  LogBook log;
  Director director;
  int calls = 0;
  director.getEventDispatcher()->addCustomEventListener("n", [&](EventCustom*) { ++calls; });
  std::future<void> invoked;
  {
    Bus bus(*director.getEventDispatcher(), {.logger = log.makeLogger()});
    bus.post("n");
    invoked = onAnotherThread([&] { return bus.invoke([] {}); });
  }
  EXPECT_EQ(calls, 0);
  EXPECT_EQ(log.count("dropped 2 queued events"), 1);
  EXPECT_THROW(invoked.get(), std::future_error);

  Bus next(*director.getEventDispatcher());
  next.post("n");
  next.pump();
  EXPECT_EQ(calls, 1);
}

TEST(Destruction, OfTheDispatcherStopsItsBus) {
  auto director = std::make_unique<Director>();
  Bus bus(*director->getEventDispatcher());
  bus.start();
  bus.post("n");
  director.reset();
  EXPECT_EQ(bus.post("n"), PostResult::Closed);
  EXPECT_EQ(bus.pump(), 0U);
  bus.flush();
  bus.stop();
}

TEST(Bind, MovesTheRoleToAnotherHostThread) {
  Rig rig;
  const auto& heard = rig.collect("n");
  rig.bus.post("n", 1);
  onAnotherThread([&] {
    rig.bus.bindToThisThread();
    rig.bus.pump();
  });
  EXPECT_EQ(heard, Numbers{1});
  EXPECT_THROW(rig.bus.pump(), std::logic_error);
  rig.bus.bindToThisThread();
}

TEST(Watchdog, NamesAListenerWhileItStillHangs) {
  Rig rig({.watchdogLimit = 5ms});
  rig.dispatcher
      .addCustomEventListener("slow",
                              [&](EventCustom*) {
                                rig.log.waitFor(R"(listener "printer" has held the dispatch thread)");
                                EXPECT_EQ(onAnotherThread([&] { return rig.bus.getRunningListener(); }),
                                          "printer");
                              })
      ->setName("printer");
  rig.bus.post("slow");
  rig.bus.pump();
  EXPECT_EQ(rig.log.count("printer"), 1);
  EXPECT_EQ(rig.bus.getRunningListener(), std::nullopt);
}

TEST(Latency, IsSampledOnlyWhenAskedFor) {
  Rig rig;
  rig.bus.makeProducer("before").post("n");
  rig.bus.pump();
  EXPECT_EQ(rig.bus.getLatency().samples, 0U);

  rig.bus.setLatencySampling(true);
  const auto start = std::chrono::steady_clock::now();
  rig.bus.makeProducer("after").post("n");
  EXPECT_EQ(rig.bus.pump(), 1U);
  EXPECT_EQ(rig.bus.getLatency().samples, 1U);
  EXPECT_GT(rig.bus.getLatency().max, 0ns);
  EXPECT_LE(rig.bus.getLatency().max, std::chrono::steady_clock::now() - start);
}

TEST(Latency, AndCountersAreGivenForEachClass) {
  Rig rig;
  rig.bus.setLatencySampling(true);
  for (int count = 0; count < 2; ++count) rig.bus.makeProducer("worker").post("n");
  Producer keyboard = rig.bus.makeProducer("keyboard", {.priority = Priority::Input});
  keyboard.post(RawKey{KeyCode::A, true});
  rig.bus.pump();
  const auto figuresOf = [&](auto... priority) {
    return std::pair(rig.bus.getStats(priority...).dispatched, rig.bus.getLatency(priority...).samples);
  };
  using Figures = std::pair<std::uint64_t, std::uint64_t>;
  EXPECT_EQ(figuresOf(Priority::Input), Figures(1, 1));
  EXPECT_EQ(figuresOf(Priority::Normal), Figures(2, 2));
  EXPECT_EQ(figuresOf(), Figures(3, 3));
}

TEST(Latency, PercentilesAreAtMostSevenPercentHigh) {
  detail::LatencyHistogram histogram;
  for (int count = 1; count <= 1000; ++count) histogram.add(count * 1us);
  const Latency latency = histogram.summary();
  EXPECT_GE(latency.p50, 500us);
  EXPECT_LE(latency.p50, 535us);
  EXPECT_GE(latency.p90, 900us);
  EXPECT_LE(latency.p90, 963us);
  EXPECT_EQ(latency.max, 1000us);
}

}  // namespace
}  // namespace inputbus::test
