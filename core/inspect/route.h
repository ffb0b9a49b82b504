#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "inputbus/core/inspect/routing_observer.h"

namespace inputbus {

// One listener's turn.
struct RouteStep {
  std::string listener;  // Its label.
  std::uint64_t number = 0;
  std::optional<int> touchId;
  SkipReason skipped = SkipReason::None;
  CallOutcome outcome;

  bool wasCalled() const { return skipped == SkipReason::None; }
  bool operator==(const RouteStep&) const = default;
};

// Who was offered one event, and what came of it. A plain value.
struct Route {
  std::string event;  // Such as "touch began 0 1", "key pressed" or "custom score". It names no key.
  RoutingObserver::EventInfo info;
  std::vector<RouteStep> steps;
  std::vector<Route> nested;   // The events that its listeners dispatched.
  std::size_t parentStep = 0;  // For a nested route: the index of the step that dispatched it.
  std::string payload;         // For a nested route of a journal: a form of the payload, to compare.
};

// Those that apply of "claimed", "swallowed", "stopped" and "threw".
std::vector<std::string_view> wordsOf(const CallOutcome& outcome);

// One indented line for each step, without the event's own line or with it. Control characters are escaped.
std::string stepsToString(const Route& route);
std::string toString(const Route& route);

}  // namespace inputbus
