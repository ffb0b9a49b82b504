// What listeners post, in a journal and in its replay.

#include <gtest/gtest.h>

#include "tests/bus/journal/stage.h"

namespace inputbus::test {
namespace {

// A tap on "pay" runs `onPay`. The charges are collected in `numbers`.
struct Checkout : Stage {
  explicit Checkout(std::function<void(Checkout&)> onPay = [](Checkout& till) {
    till.bus.post("charge", 199);
  }) {
    addButton("pay", 100)->onTouchEnded = [this, onPay = std::move(onPay)](Touch*, Event*) { onPay(*this); };
    collect("charge");
  }

  std::string recordPayment(const JournalOptions& options = {.showKeys = true}) {
    return record(
        [this](Journal&) {
          Producer panel = bus.makeProducer("panel");
          tap(panel, 1, 1);
          for (int link = 0; link < 4; ++link) bus.flush();
        },
        options);
  }
};

TEST(Posts, AreHeardOnceOnEitherThread) {
  for (const bool showKeys : {false, true}) {
    const std::string text = Checkout().recordPayment({.showKeys = showKeys});
    EXPECT_EQ(countOf(text, "\"data\":199"), showKeys ? 1 : 0);
    for (const bool isStarted : {false, true}) {
      Checkout later;
      JournalCheck check(later.dispatcher, later.bus);
      if (isStarted) later.bus.start();
      EXPECT_EQ(later.replay(text, {.check = &check}).played, 3);
      later.bus.stop();
      EXPECT_EQ(later.numbers, std::vector{199});
      EXPECT_EQ(check.getMatchCount(), 3);
      EXPECT_EQ(check.getUncomparedPayloadCount(), showKeys ? 0 : 1);
    }
  }
}

TEST(Posts, AreKnownThroughTasksAndOtherProducers) {
  const auto throughTasks = [](Checkout& till) {
    const auto own = std::make_shared<Producer>(till.bus.makeProducer("own"));
    own->postTask([own] { own->postTask([own] { own->post("charge", 199); }); });
  };
  Checkout later(throughTasks);
  EXPECT_EQ(later.check(Checkout(throughTasks).recordPayment()), "3 match");
  EXPECT_EQ(later.numbers, std::vector{199});
}

TEST(Posts, OfInputAreHeardOnce) {
  const auto typesEnter = [](Checkout& till) {
    Producer keyboard = till.bus.makeProducer("on screen");
    type(keyboard, KeyCode::A);
    type(keyboard, KeyCode::Enter);
  };
  Checkout first(typesEnter);
  Checkout later(typesEnter);
  EXPECT_EQ(later.check(first.recordPayment({})), "4 match");
  EXPECT_EQ(later.heard, first.heard);
}

TEST(Posts, KeepAPayloadThatNoJournalCouldStore) {
  const auto prepare = [](Stage& stage, int& total) {
    stage.dispatcher.addCustomEventListener(
        "pay", [&](EventCustom*) { stage.bus.post("basket", std::make_unique<int>(5)); });
    return stage.dispatcher.subscribe<std::unique_ptr<int>>("basket",
                                                            [&](auto& basket) { total += *basket; });
  };
  int total = 0;
  Stage first;
  const Subscription live = prepare(first, total);
  const std::string text = first.record([&](Journal&) {
    first.bus.post("pay");
    first.bus.flush();
  });
  Stage later;
  const Subscription replayed = prepare(later, total);
  EXPECT_EQ(later.check(text), "2 match");
  EXPECT_EQ(total, 10);
  EXPECT_EQ(first.log.count("cannot be stored"), 0);
}

TEST(Posts, OfAWorkersTaskOrOfTheHostAreReplayedFromTheJournal) {
  Checkout first;
  const std::string text = first.record([&](Journal&) {
    first.bus.post("charge", 1);
    first.bus.makeProducer("worker").postTask([&] { first.bus.post("charge", 2); });
    first.bus.flush();
  });
  Checkout later;
  later.replay(text);
  EXPECT_EQ(later.numbers, (std::vector{1, 2}));
}

TEST(Posts, ThatDifferFailTheCheckAndAreHeardAsTheyNowAre) {
  const std::string text = Checkout().recordPayment();
  Checkout twice([](Checkout& till) {
    till.bus.post("charge", 199);
    till.bus.post("charge", 199);
  });
  EXPECT_TRUE(twice.check(text).ends_with("its listeners posted 1 event / its listeners posted 2 events"));
  EXPECT_EQ(twice.numbers, (std::vector{199, 199}));

  Checkout dearer([](Checkout& till) { till.bus.post("charge", 19900); });
  EXPECT_TRUE(dearer.check(text).ends_with("it was posted with 199 (int) / it was posted with 19900 (int)"));

  Checkout renamed([](Checkout& till) { till.bus.post("refund", 199); });
  EXPECT_TRUE(renamed.check(text).ends_with("custom charge: a listener posted it / none did"));
  EXPECT_TRUE(renamed.numbers.empty());
  EXPECT_EQ(renamed.warnings,
            Lines{"j: no listener posted 1 recorded event again, starting with \"custom charge\""});
}

TEST(Posts, CanBePlayedFromTheJournalForLookingAtIt) {
  Stage viewer;
  viewer.collect("charge");
  viewer.replay(Checkout().recordPayment(), {.playsPostedEvents = true});
  EXPECT_EQ(viewer.numbers, std::vector{199});
}

TEST(Posts, StayKnownWhenAReplayIsRecorded) {
  const std::string text = Checkout().recordPayment();
  Checkout second;
  const std::string again = second.record([&](Journal&) { second.replay(text); });
  Checkout third;
  EXPECT_EQ(third.check(again), "3 match");
  EXPECT_EQ(third.numbers, std::vector{199});
}

TEST(Posts, ThatAResetDiscardedAreNotHeard) {
  const auto thenResets = [](Checkout& till) {
    till.bus.post("reset");
    till.bus.post("charge", 199);
  };
  Checkout first(thenResets);
  Checkout later(thenResets);
  for (Checkout* till : {&first, &later})
    till->dispatcher.addCustomEventListener("reset", [till](EventCustom*) { till->director.reset(); });
  EXPECT_EQ(later.check(first.recordPayment()), "3 match");
  EXPECT_EQ(later.heard, first.heard);
}

}  // namespace
}  // namespace inputbus::test
