#include "bus/cli/commands/demo.h"

#include <fmt/format.h>

#include <condition_variable>
#include <mutex>

#include "bus/cli/common_options.h"
#include "bus/cli/event_line.h"
#include "bus/cli/input_listeners.h"
#include "bus/cli/session.h"
#include "bus/json/event_names.h"
#include "inputbus/input/recording/player.h"

namespace inputbus::cli {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr int kWorkers = 3;
constexpr int kSteps = 4;
constexpr int kResultsPerStep = 10'000;

// Stands for a slow job, such as a download.
void workFor(Seconds time, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
}

void runWorker(Bus& bus, int number, double speed, const std::stop_token& stop) {
  const std::string name = fmt::format("worker {}", number);
  const EventName result("result");
  Producer producer = bus.makeProducer(name);
  for (int step = 1; step <= kSteps; ++step) {
    workFor(Seconds(std::min((0.3 + 0.15 * number) / speed, 3600.0)), stop);
    if (stop.stop_requested()) return;
    for (int i = 0; i < kResultsPerStep; ++i) producer.post(result, i, stop);
    producer.post("progress", fmt::format("{} is at {}%", name, 100 * step / kSteps), stop);
  }
}

}  // namespace

ExitStatus runDemo(const DemoOptions& options) {
  Session session(SourceOptions().screen, {.watchdogLimit = {}});
  Output& output = session.output();
  const Timestamp start = std::chrono::steady_clock::now();
  const auto print = [&](const Event& event) { output.printLine(eventLine(event, start)); };

  // Listeners all run on the dispatch thread, so these need no lock.
  int moves = 0;
  int results = 0;
  listenToInput(session.dispatcher(), "demo", [&](const Event& event) {
    if (phaseName(event) == "moved") {
      ++moves;
    } else {
      print(event);
    }
  });
  session.dispatcher().addCustomEventListener("result", [&](EventCustom*) { ++results; });
  session.dispatcher().addCustomEventListener("progress", [&](EventCustom* event) { print(*event); });

  output.printLine(
      fmt::format("One thread plays a recorded touchscreen while {} workers post custom events.\n"
                  "Listeners on the dispatch thread hear it all, in order:\n",
                  kWorkers));
  session.addSource([&](const std::stop_token& stop) {
    RecordingInput input = RecordingInput::fromText("demo.evemu", kDemoRecording, stop);
    playRecording(input, session.bus(), {.speed = options.speed});
  });
  for (int number = 1; number <= kWorkers; ++number) {
    session.addSource(
        [&, number](const std::stop_token& stop) { runWorker(session.bus(), number, options.speed, stop); });
  }
  session.run(Session::Until::SourcesEnd);

  const Stats stats = session.bus().getStats();
  output.printLine(
      fmt::format("\nThey also heard {} touch moves and {} results.\n"
                  "The bus accepted {} events, dispatched {} and dropped {}.\n"
                  "To play a recording of your own, see: inputbus replay --help",
                  moves, results, stats.accepted, stats.dispatched, stats.dropped));
  return session.finish();
}

}  // namespace inputbus::cli
