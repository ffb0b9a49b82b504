#include "bus/cli/report/report.h"

#include <strings.h>

#include <cerrno>
#include <filesystem>
#include <sstream>
#include <system_error>

#include "bus/cli/report/event_line.h"
#include "bus/cli/report/plot.h"
#include "bus/json/event_json.h"
#include "bus/json/route_json.h"

namespace inputbus::cli {
namespace {

constexpr const char* kListenerName = "output";

// `replay --plot a.evemu b.evemu`, with the picture's name forgotten, must not cost the user a recording.
bool wouldDestroyOtherData(const std::string& path) {
  std::error_code unknown;
  const bool isSvg = path.size() >= 4 && strcasecmp(path.c_str() + path.size() - 4, ".svg") == 0;
  return !isSvg && std::filesystem::file_size(path, unknown) > 0 && !unknown;
}

std::ofstream openPlot(const std::string& path) {
  if (wouldDestroyOtherData(path)) {
    throw BadInput(path + ": --plot overwrites only a file whose name ends in .svg");
  }
  std::ofstream file(path);
  if (!file) throw BadInput(path + ": " + std::generic_category().message(errno));
  return file;
}

// Indented past the event's time.
void addSteps(std::string& text, const Route& route) {
  std::istringstream steps(stepsToString(route));
  for (std::string step; std::getline(steps, step);) text += "\n          " + step;
}

class QueuedCustomEvents final : public RoutingObserver {
 public:
  explicit QueuedCustomEvents(Report& report) : _report(report) {}

 private:
  void onEventStart(const Event& event, const EventInfo& info) override {
    if (info.isQueued && event.getType() == Event::Type::CUSTOM) _report.add(event);
  }

  Report& _report;
};

}  // namespace

Report::Report(Director& director, Output& output, ReportOptions options, EventClock clock)
    : _director(director), _output(output), _options(std::move(options)), _clock(std::move(clock)) {
  if (_options.plotPath) _plot = openPlot(*_options.plotPath);
  if (_options.scriptPath) {
    _watcher.emplace(*director.getEventDispatcher(), [this](const Event& event) {
      if (event.getType() == Event::Type::DEVICE && !_showsDevices) return;
      add(event);
      if (_options.explain && !_options.json) print(event, nullptr);  // Before what the script prints.
    });
  } else {
    listenToInput(*director.getEventDispatcher(), kListenerName, [this](const Event& event) { add(event); });
  }
  if (!_options.explain) return;
  // The lines then come from here, since the events that never reach our listeners need explaining most.
  _explainer.emplace(*director.getEventDispatcher(), [this](const Event& event, const Route& route) {
    const bool isHidden = event.getType() == Event::Type::DEVICE && !_showsDevices;
    if (!isHidden && !route.info.isDropped) print(event, &route);
  });
}

void Report::showDevices() {
  _showsDevices = true;
  if (_watcher) return;
  listenToDevices((*_director.getEventDispatcher()), kListenerName,
                  [this](const Event& event) { add(event); });
}

void Report::showQueuedCustomEvents() {
  _customEvents = std::make_unique<QueuedCustomEvents>(*this);
  (*_director.getEventDispatcher()).addObserver(*_customEvents);
}

void Report::add(const Event& event) {
  if (_options.plotPath) _trace.add(event, std::chrono::duration<double>(_clock.elapsedAt(event)).count());
  if (_options.summary) {
    _summary.add(event);
  } else if (!_options.explain) {
    print(event, nullptr);
  }
}

void Report::print(const Event& event, const Route* route) {
  const Timestamp origin = event.getTimestamp() - _clock.elapsedAt(event);
  std::string text;
  if (_options.json) {
    JsonWriter json(text);
    writeEventMembers(json.beginObject(), event, origin);
    if (route != nullptr) writeRoute(json.key("route"), *route, RouteDetail::SkippedListenersToo);
    json.endObject();
  } else {
    const bool hasHadItsLine = route != nullptr && _watcher && InputWatcher::sees(event, route->info);
    if (!hasHadItsLine) text = eventLine(event, origin);
    if (route != nullptr) addSteps(text, *route);
    if (hasHadItsLine) text.erase(0, 1);  // The line break before the first step.
  }
  _output.printLine(text);
}

void Report::finish(const std::string& plotTitle) {
  if (_options.summary) _output.printLine(_options.json ? _summary.toJson() : _summary.toTable());
  _output.flush();
  if (!_options.plotPath) return;
  _plot << drawPlot(_trace, _director.getWinSize(), plotTitle);
  _plot.close();
  if (!_plot) throw std::system_error(errno, std::generic_category(), *_options.plotPath);
}

}  // namespace inputbus::cli
