#include "bus/journal/route.h"

#include "bus/json/event_names.h"
#include "inputbus/core/events/event_custom.h"
#include "inputbus/core/listeners/event_listener.h"

namespace inputbus::journal {

std::string titleOf(const Event& event) {
  std::string title(nameOf(kEventTypeNames, event.getType()));
  const bool isCustom = event.getType() == Event::Type::CUSTOM;
  const std::string_view detail =
      isCustom ? static_cast<const EventCustom&>(event).getEventName() : phaseName(event);
  if (isCustom || !detail.empty()) title.append(" ").append(detail);
  return title;
}

void RouteCollector::onEventStart(const Event& event, const EventInfo& info) {
  // Counted first, so that the event's end is passed over if anything below throws.
  if (_ignoredDepth++ > 0) return;
  if (_turnStarts.empty()) {
    if (!info.isQueued || !onQueued(event)) return;
    _route.clear();
  } else {
    if (_route.size() >= kMaxEntries) return;
    _route.push_back({.level = static_cast<int>(2 * _turnStarts.size() - 1), .name = titleOf(event)});
  }
  _turnStarts.push_back(_route.size());
  _ignoredDepth = 0;
}

void RouteCollector::onEventEnd(const Event& event, const EventInfo& /*info*/) {
  if (_ignoredDepth > 0) {
    --_ignoredDepth;
    return;
  }
  _route.resize(_turnStarts.back());  // What followed the last turn was raised by no listener.
  _turnStarts.pop_back();
  if (_turnStarts.empty()) onRouted(event, _route);
}

void RouteCollector::onListenerCalled(const Event& /*event*/, const EventListener& listener,
                                      std::optional<int> touchId, const CallOutcome& outcome) {
  if (_ignoredDepth > 0) return;
  std::size_t& start = _turnStarts.back();
  if (listener.isGuest() && !outcome.swallowed && !outcome.stopped) {
    _route.resize(start);
    return;
  }
  const int level = static_cast<int>(2 * _turnStarts.size() - 2);
  _route.insert(_route.begin() + static_cast<std::ptrdiff_t>(start),
                {level, listener.getLabel(), touchId, outcome});
  start = _route.size();
}

}  // namespace inputbus::journal
