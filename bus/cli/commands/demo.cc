#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "bus/cli/commands/commands.h"
#include "bus/cli/commands/session.h"
#include "bus/cli/report/event_line.h"
#include "inputbus/core/listeners/event_listener_touch.h"
#include "inputbus/input/recording/player.h"

namespace inputbus::cli {
namespace {

struct DemoOptions {
  double speed = 1;
};

using Seconds = std::chrono::duration<double>;

constexpr int kWorkers = 3;
constexpr int kSteps = 4;
constexpr int kResultsPerStep = 10'000;

// The workers post faster than their results can be handled, so their lanes are always full.
constexpr Seconds kTimePerResult{25e-6};

void keepBusyFor(Seconds time) {
  const auto start = std::chrono::steady_clock::now();
  while (std::chrono::steady_clock::now() - start < time) {
  }
}

double typicalWait(const Bus& bus, Priority priority) {
  return std::chrono::duration<double, std::milli>(bus.getLatency(priority).p50).count();
}

void runWorker(Bus& bus, int number, const std::stop_token& stop) {
  const std::string name = fmt::format("worker {}", number);
  const EventName result("result");
  Producer producer = bus.makeProducer(name);
  for (int step = 1; step <= kSteps; ++step) {
    for (int i = 0; i < kResultsPerStep && !stop.stop_requested(); ++i) producer.post(result, i, stop);
    if (stop.stop_requested()) return;
    producer.post("progress", fmt::format("{} is at {}%", name, 100 * step / kSteps), stop);
  }
}

ExitStatus runDemo(const DemoOptions& options) {
  Session session(SourceOptions().screen);
  Output& output = session.output();
  const Timestamp start = std::chrono::steady_clock::now();
  const auto print = [&](const Event& event) {
    output.printLine(eventLine(event, start));
    output.flush();
  };

  // Listeners all run on the dispatch thread, so these need no lock.
  int moves = 0;
  int results = 0;
  const auto touches = EventListenerTouchAllAtOnce::create();
  touches->onTouchesMoved = [&](const std::vector<Touch*>&, Event*) { ++moves; };
  touches->onTouchesBegan = touches->onTouchesEnded =
      touches->onTouchesCancelled = [&](const std::vector<Touch*>&, Event* event) { print(*event); };
  session.dispatcher().addEventListenerWithFixedPriority(touches, 1);
  session.dispatcher().addCustomEventListener("result", [&](EventCustom*) {
    ++results;
    keepBusyFor(kTimePerResult / std::max(options.speed, 1.0));
  });
  session.dispatcher().addCustomEventListener("progress", [&](EventCustom* event) { print(*event); });

  output.formatLine(
      "One thread plays a recorded touchscreen on an input lane, while {} workers flood normal lanes.\n"
      "Listeners on the dispatch thread hear it all, and the touches first:\n",
      kWorkers);
  session.bus().setLatencySampling(true);
  session.addSource([&](const std::stop_token& stop) {
    RecordingInput input = RecordingInput::fromText("demo.evemu", kDemoRecording, stop);
    playRecording(input, session.bus(), {.speed = options.speed});
  });
  for (int number = 1; number <= kWorkers; ++number) {
    session.addSource([&, number](const std::stop_token& stop) { runWorker(session.bus(), number, stop); });
  }
  session.run(Session::Until::SourcesEnd);

  const Stats stats = session.bus().getStats();
  output.formatLine(
      "\nThey also heard {} touch moves and {} results.\n"
      "The bus accepted {} events, dispatched {} and dropped {}.\n"
      "A touch typically waited {:.2f} ms, and a worker's event {:.2f} ms.\n"
      "To play a recording of your own, see: inputbus replay --help",
      moves, results, stats.accepted, stats.dispatched, stats.dropped,
      typicalWait(session.bus(), Priority::Input), typicalWait(session.bus(), Priority::Normal));
  return session.finish();
}

}  // namespace

Action describeDemo(CLI::App& command) {
  const auto options = std::make_shared<DemoOptions>();
  command.description("Play a built-in recording while worker threads post custom events");
  addValue(command, "--speed", "N|max", "1 is the recorded pace (default 1)", options->speed, parseSpeed);
  command.footer(R"(Examples:
  inputbus demo
  inputbus demo --speed max)");
  return [options] { return runDemo(*options); };
}

}  // namespace inputbus::cli
