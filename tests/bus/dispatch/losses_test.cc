// A program with default options loses nothing, and is told of what nobody heard.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>
#include <map>
#include <ranges>
#include <thread>

#include "tests/bus/rig.h"

namespace inputbus::test {
namespace {

using Numbers = std::vector<int>;

class Losses : public testing::Test, public Rig {};

TEST_F(Losses, TheDispatchThreadPostsPastTheCapacityBeforeTheStartAndInAListener) {
  const auto postAll = [this](int first) {
    for (int number = first; number < first + 30'000; ++number)
      ASSERT_EQ(bus.post("n", number), PostResult::Accepted);
  };
  collect("n");
  dispatcher.addCustomEventListener("more", [&](EventCustom*) { postAll(30'000); });
  postAll(0);
  bus.post("more");
  bus.start();
  bus.flush();
  bus.flush();
  EXPECT_EQ(numbers, countTo(60'000));
  EXPECT_EQ(bus.getStats().refused, 0U);
}

TEST_F(Losses, ARunawayLoopEndsWithAnErrorThatNamesTheLimitButAReleaseStillPasses) {
  tapeInput();
  Producer looping = bus.makeProducer("looping", {.capacity = 10});
  looping.post(RawKey{KeyCode::A, true});
  const auto runAway = [&looping, name = EventName("again")] {
    for (;;) looping.post(name);
  };
  EXPECT_THAT(runAway, testing::ThrowsMessage<std::length_error>(
                           testing::HasSubstr("\"looping\" is 1000000 events past its capacity")));
  EXPECT_EQ(looping.getStats().accepted, 10 + ProducerOptions::kMaxPastCapacity);
  EXPECT_EQ(looping.post(RawKey{KeyCode::A, false}), PostResult::Accepted);
  EXPECT_EQ(play(), (Lines{"down KEY_A", "up KEY_A"}));
}

TEST_F(Losses, OtherPoliciesStillRefuseTheDispatchThread) {
  Producer strict = bus.makeProducer("strict", {.capacity = 1, .overflow = Overflow::Reject});
  strict.post("n");
  EXPECT_EQ(strict.post("n"), PostResult::Full);
}

TEST_F(Losses, TwoBusesThatPostToEachOtherBothGoOn) {
  Rig other;
  collect("answer");
  other.dispatcher.addCustomEventListener("request", [&](EventCustom* event) {
    dispatcher.dispatchCustomEvent("answer", *event->getPayload<int>());
  });
  dispatcher.addCustomEventListener("ask", [&](EventCustom*) {
    for (int number = 0; number < 20'000; ++number) other.bus.post("request", number);
  });
  other.bus.start();
  bus.start();
  bus.post("ask");
  bus.flush();
  other.bus.flush();
  bus.flush();
  EXPECT_EQ(numbers, countTo(20'000));
}

TEST_F(Losses, AHostThatPumpsOneBusNeverWaitsForAnotherUntilItsOwnHasStopped) {
  Producer tight = bus.makeProducer("tight", {.capacity = 1});
  onAnotherThread([&] {
    Rig own;
    for (int count = 0; count < 3; ++count) EXPECT_EQ(tight.post("n"), PostResult::Accepted);
    own.bus.stop();
    EXPECT_EQ(tight.post("n", std::chrono::milliseconds(1)), PostResult::Full);
  });
}

TEST_F(Losses, AResetDiscardsQueuedCustomEventsAndNothingElse) {
  const auto token = std::make_shared<int>();
  Producer device = bus.makeProducer("device", {.priority = Priority::Input});
  bus.post("n", 1);
  bus.post("n", token);
  device.post("n", 2);
  device.post(RawKey{KeyCode::A, true});
  bus.post(EVENT_COME_TO_FOREGROUND, 3);
  auto task = onAnotherThread([&] { return bus.invoke([] { return 4; }); });
  dispatcher.addCustomEventListener(Director::EVENT_RESET, [this](EventCustom*) { bus.post("n", -1); });
  director.reset();

  collect("n");
  collect(EVENT_COME_TO_FOREGROUND);
  tapeInput();
  bus.post("n", 5);
  EXPECT_EQ(play(), Lines{"down KEY_A"});
  EXPECT_EQ(numbers, (Numbers{3, 5}));
  EXPECT_EQ(task.get(), 4);
  EXPECT_EQ(token.use_count(), 1);
  EXPECT_EQ(bus.getStats().dropped, 4U);
  EXPECT_EQ(bus.getStats().dispatched, 4U);
}

TEST_F(Losses, AResetInTheMiddleOfARunDiscardsTheRest) {
  dispatcher.addCustomEventListener("n", [this](EventCustom* event) {
    if (*event->getPayload<int>() != 2) return;
    director.reset();
    collect("n");
    bus.post("n", 9);
  });
  for (int number = 0; number < 5; ++number) bus.post("n", number);
  bus.pump();
  bus.pump();
  EXPECT_EQ(numbers, Numbers{9});
  EXPECT_EQ(bus.getStats().dropped, 2U);
}

TEST_F(Losses, AQueuedCustomEventPassesADisabledDispatcher) {
  collect("n");
  tapeInput();
  dispatcher.addCustomEventListener("n", [this](EventCustom*) { dispatcher.dispatchCustomEvent("n", -1); });
  dispatcher.setEnabled(false);
  onAnotherThread([&] { return dispatcher.dispatchCustomEvent("n", 1); });
  bus.post("n", 2);
  dispatcher.dispatchCustomEvent("n", -2);
  bus.makeProducer("keyboard").post(RawKey{KeyCode::A, true});
  EXPECT_EQ(play(), Lines{});
  EXPECT_EQ(numbers, (Numbers{1, 2}));
}

TEST_F(Losses, EventsThatNobodyHeardAreCountedAndAPausedListenerIsLoggedOnce) {
  const auto checkout = Scene::create();
  director.runWithScene(checkout);
  int heard = 0;
  for (const char* name : {"result", "tick"}) {
    dispatcher.addEventListenerWithSceneGraphPriority(
        EventListenerCustom::create(name, [&](EventCustom*) { ++heard; }), checkout);
  }
  collect("tick");
  director.pushScene(Scene::create());
  for (int count = 0; count < 3; ++count) {
    bus.post("result", 1);
    bus.post("tick", 1);
    bus.post("no listener");
    bus.post(EventName("none either"));
  }
  bus.pump();
  EXPECT_EQ(bus.getStats().unheard, 9U);
  EXPECT_EQ(log.count(R"(nobody heard event "result": its listener is paused)"), 1);
  EXPECT_EQ(log.count("nobody heard"), 1);

  director.popScene();
  bus.post("result", 1);
  bus.pump();
  EXPECT_EQ(heard, 1);
  EXPECT_EQ(bus.getStats().unheard, 9U);
}

TEST_F(Losses, NoThreadInheritsTheRoleOfOneThatHasEnded) {
  bus.start();
  std::thread([this] { bus.stop(); }).join();
  // The C library gives the next thread the last one's stack, and with it its ID.
  for (int count = 0; count < 5; ++count) {
    std::thread([this] {
      EXPECT_FALSE(bus.isDispatchThread());
      EXPECT_EQ(dispatcher.dispatchCustomEvent("n"), PostResult::Closed);
    }).join();
  }
}

TEST_F(Losses, ATypedListenerHearsNumbersOfOtherTypesAndReportsTheRest) {
  std::vector<double> heard;
  const auto subscription =
      dispatcher.subscribe<double>("price", [&](double price) { heard.push_back(price); });
  for (int count = 0; count < 2; ++count) {
    bus.post("price", 10);
    bus.post("price", 0.5F);
    bus.post("price", "ten");
    bus.post("price", (1LL << 53) + 1);
    bus.post("price");
  }
  bus.pump();
  dispatcher.dispatchCustomEvent("price", true);
  EXPECT_EQ(heard, (std::vector{10.0, 0.5, 10.0, 0.5}));
  EXPECT_EQ(bus.getStats().mismatched, 7U);
  EXPECT_EQ(dispatcher.getMismatchCount(), 7U);
  const std::string start = R"(a listener for double passed over event "price", which has )";
  for (const char* rest : {"a payload of type std::string", "a payload of type long long",
                           "a payload of type bool", "no payload"}) {
    EXPECT_EQ(log.count(start + rest), 1) << rest;
  }
}

TEST_F(Losses, NamesFromOutsideCannotGrowTheLogForEver) {
  for (int count = 0; count < 1100; ++count) {
    const std::string name = "name\n" + std::to_string(count);
    const auto subscription = dispatcher.subscribe<int>(name, [](int) {});
    dispatcher.dispatchCustomEvent(name, "text");
  }
  EXPECT_EQ(log.count(R"(passed over event "name\x0a)"), 1000);
  EXPECT_EQ(log.count("further ones are only counted"), 1);
  EXPECT_EQ(bus.getStats().mismatched, 1100U);
}

TEST(Mismatch, GoesToStandardErrorIfThereIsNoBus) {
  EventDispatcher dispatcher;
  const auto subscription = dispatcher.subscribe<int>("score", [](int) { FAIL(); });
  testing::internal::CaptureStderr();
  dispatcher.dispatchCustomEvent("score", 0.5);
  dispatcher.dispatchCustomEvent("score", 1.5);
  EXPECT_EQ(testing::internal::GetCapturedStderr(),
            "inputbus: a listener for int passed over event \"score\", which has a payload of type double\n");
  EXPECT_EQ(dispatcher.getMismatchCount(), 2U);
}

template <class To, class From>
std::optional<To> heardAs(From value) {
  EventCustom event("n");
  event.setPayload(value);
  std::optional<To> heard;
  event.withPayloadAs<To>([&heard](To number) { heard = number; });
  return heard;
}

TEST(Mismatch, ANumberPassesOnlyIfItIsHeldExactly) {
  using std::numeric_limits;
  constexpr auto kNone = std::nullopt;
  EXPECT_EQ(heardAs<int>(10.0), 10);
  EXPECT_EQ(heardAs<int>(10.5), kNone);
  EXPECT_EQ(heardAs<int>(-2147483648.0), numeric_limits<int>::min());
  EXPECT_EQ(heardAs<int>(2147483648.0F), kNone);
  EXPECT_EQ(heardAs<int>(numeric_limits<double>::quiet_NaN()), kNone);
  EXPECT_EQ(heardAs<int>(numeric_limits<double>::infinity()), kNone);
  EXPECT_EQ(heardAs<int>(std::size_t{7}), 7);
  EXPECT_EQ(heardAs<int>('7'), kNone);
  EXPECT_EQ(heardAs<unsigned>(-1), kNone);
  EXPECT_EQ(heardAs<std::uint8_t>(255), 255);
  EXPECT_EQ(heardAs<std::uint8_t>(256), kNone);
  EXPECT_EQ(heardAs<std::int64_t>(numeric_limits<std::uint64_t>::max()), kNone);
  EXPECT_EQ(heardAs<std::uint64_t>(0x1p63), std::uint64_t{1} << 63);
  EXPECT_EQ(heardAs<std::uint64_t>(0x1p64), kNone);
  EXPECT_EQ(heardAs<double>(numeric_limits<std::uint64_t>::max()), kNone);
  EXPECT_EQ(heardAs<double>(numeric_limits<std::int64_t>::min()), -0x1p63);
  EXPECT_EQ(heardAs<float>(16'777'217), kNone);
  EXPECT_EQ(heardAs<float>(0.25), 0.25F);
  EXPECT_EQ(heardAs<float>(0.1), kNone);
  EXPECT_EQ(heardAs<float>(1e300), kNone);
  EXPECT_EQ(heardAs<float>(-numeric_limits<double>::infinity()), -numeric_limits<float>::infinity());
  EXPECT_EQ(heardAs<bool>(1), kNone);
}

TEST_F(Losses, AViewIsCopiedAndReadAsEitherType) {
  dispatcher.addCustomEventListener("text", [this](EventCustom* event) {
    tape.emplace_back(*event->getPayload<std::string_view>());
    tape.push_back(*event->getPayload<std::string>());
  });
  dispatcher.addCustomEventListener("list", [this](EventCustom* event) {
    numbers = *event->getPayload<Numbers>();
    numbers.push_back(event->getPayload<std::span<const int>>()->back());
  });
  std::string buffer = "first";
  Numbers list = {1, 2};
  bus.post("text", std::string_view(buffer));
  bus.post("list", std::span<const int>(list));
  buffer = "other";
  onAnotherThread([&] { return dispatcher.dispatchCustomEvent("text", std::string_view(buffer)); });
  buffer = "wrong";
  list = {0, 0};
  EXPECT_EQ(play(), (Lines{"first", "first", "other", "other"}));
  EXPECT_EQ(numbers, (Numbers{1, 2, 2}));
}

// tests/package shows that these are refused, and with what words.
using detail::kBorrows;
static_assert(kBorrows<std::span<int>> && kBorrows<std::initializer_list<int>> &&
              kBorrows<std::ranges::subrange<int*>> && kBorrows<std::ranges::take_view<std::span<int>>> &&
              kBorrows<std::vector<std::string_view>> && kBorrows<std::array<std::string_view, 2>> &&
              kBorrows<std::pair<int, std::string_view>> && kBorrows<std::tuple<int&>> &&
              kBorrows<std::variant<int, std::optional<std::string_view>>>);
static_assert(kBorrows<std::pair<int, const char*>>);

template <class T, class Tag>
struct Strong {
  using value_type = T;
  T value;
};
static_assert(!kBorrows<Strong<int, struct NeverDefined>>);
static_assert(!kBorrows<std::string> && !kBorrows<std::vector<std::string>> && !kBorrows<Node*> &&
              !kBorrows<std::unique_ptr<int>> && !kBorrows<std::function<void(std::string_view)>> &&
              !kBorrows<std::map<std::string, int>>);

}  // namespace
}  // namespace inputbus::test
