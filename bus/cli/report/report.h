#pragma once

#include <fstream>
#include <memory>
#include <optional>
#include <string>

#include "bus/cli/report/event_clock.h"
#include "bus/cli/report/input_listeners.h"
#include "bus/cli/terminal/output.h"
#include "inputbus/core/director.h"
#include "bus/cli/report/summary.h"
#include "bus/cli/report/trace.h"
#include "inputbus/core/inspect/explain.h"

namespace inputbus::cli {

// How events are shown.
struct ReportOptions {
  bool json = false;
  bool summary = false;
  bool explain = false;
  std::optional<std::string> plotPath;
  std::optional<std::string> scriptPath;
};

// Shows a director's input as the options ask: as lines, with routes, as a summary, as a plot.
// It lives on the dispatch thread, from before the first event until after the last.
class Report {
 public:
  // Throws BadInput if the plot's file cannot be made.
  Report(Director& director, Output& output, ReportOptions options, EventClock clock);
  Report(const Report&) = delete;
  Report& operator=(const Report&) = delete;

  // Also shows devices as they come and go.
  void showDevices();

  // Also shows the custom events that come through the bus, whatever their names.
  void showQueuedCustomEvents();

  // For an event that the caller's own listener heard, such as a custom one.
  void add(const Event& event);

  // Prints the summary, and writes the plot.
  void finish(const std::string& plotTitle);

 private:
  void print(const Event& event, const Route* route);

  Director& _director;
  Output& _output;
  ReportOptions _options;
  EventClock _clock;
  bool _showsDevices = false;
  Summary _summary;
  Trace _trace;
  std::ofstream _plot;
  std::optional<InputWatcher> _watcher;  // In place of listeners, when a script has its own.
  std::optional<Explainer> _explainer;
  std::unique_ptr<RoutingObserver> _customEvents;
};

}  // namespace inputbus::cli
