// What recording costs the dispatch thread.

#include <spdlog/sinks/basic_file_sink.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include <filesystem>

#include "inputbus/bus/journal/journal.h"
#include "inputbus/inputbus.h"
#include "tests/bench/suite.h"

namespace inputbus::bench {
namespace {

enum class Recorder { None, Journal, Log };

// The time that the pumps take, for each event. One listener hears it.
double dispatchWith(Recorder recorder, bool isTouch) {
  constexpr int kRounds = 20;
  constexpr int kEventsInRound = 1000;
  const auto path = std::filesystem::temp_directory_path() / ("inputbus-bench-" + std::to_string(getpid()));
  EventDispatcher dispatcher;
  Bus bus(dispatcher);
  Producer producer = bus.makeProducer("panel");
  std::optional<Journal> journal;
  if (recorder == Recorder::Journal) journal.emplace(dispatcher, bus, path);
  // What a host does that logs its events itself, and wants the last one after a crash.
  std::optional<spdlog::logger> log;
  if (recorder == Recorder::Log) {
    log.emplace("events", std::make_shared<spdlog::sinks::basic_file_sink_st>(path));
    log->flush_on(spdlog::level::info);
  }

  int heard = 0;
  const Subscription scores = dispatcher.subscribe<int>("score", [&](int points) {
    if (log) log->info("score {}", points);
    ++heard;
  });
  const auto finger = EventListenerTouchOneByOne::create();
  finger->onTouchBegan = [&](Touch*, Event*) { return ++heard, true; };
  finger->onTouchMoved = [&](Touch* touch, Event*) {
    if (log) log->info("moved {} {} {}", touch->getID(), touch->getLocation().x, touch->getLocation().y);
    ++heard;
  };
  dispatcher.addEventListenerWithFixedPriority(finger, 1);

  double cost = 0;
  for (int round = 0; round < kRounds; ++round) {
    for (int step = 0; step < kEventsInRound; ++step) {
      const RawTouch touch = {0, static_cast<float>(step) * 0.7F, 300.5F};
      isTouch ? producer.post(RawTouchFrame{{&touch, 1}}) : producer.post("score", step);
    }
    cost += nanosecondsEach(kEventsInRound, [&] { bus.pump(); }) / kRounds;
    if (journal) journal->flush();
  }
  expect(heard == kRounds * kEventsInRound, "events were lost");
  expect(!journal || journal->getLostCount() == 0, "the journal lost events");
  std::filesystem::remove(path);
  return cost;
}

}  // namespace

void addJournalTrials() {
  for (const bool isTouch : {false, true}) {
    const std::string prefix = isTouch ? "record/move/" : "record/custom/";
    addTrial(prefix + "journal", [=] { return dispatchWith(Recorder::Journal, isTouch); });
    addTrial(prefix + "none", [=] { return dispatchWith(Recorder::None, isTouch); });
    addTrial(prefix + "spdlog", [=] { return dispatchWith(Recorder::Log, isTouch); });
    addComparison({prefix + "journal", prefix + "none", Comparison::CostsAtMost});
    addComparison({prefix + "journal", prefix + "spdlog", Comparison::CostsAtMost});
  }
}

}  // namespace inputbus::bench
