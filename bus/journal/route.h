#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "inputbus/core/inspect/routing_observer.h"

namespace inputbus::journal {

// A listener's turn, or an event that a listener raised.
struct RouteEntry {
  // Even for a turn, and odd for a raised event: 0 is a turn at the queued event, 1 an event raised in that
  // turn, 2 a turn at that event.
  int level = 0;
  std::string name;  // The listener's label, or the event's title.
  std::optional<int> touchId;
  CallOutcome outcome;

  bool isTurn() const { return level % 2 == 0; }
};

// Each entry is followed by what happened inside it.
using FlatRoute = std::vector<RouteEntry>;

// How a journal calls an event: "custom NAME", or its type and phase, such as "touch began".
std::string titleOf(const Event& event);

// Collects the route of each queued event, as a journal keeps it. RoutingObserver's rules apply.
class RouteCollector : public RoutingObserver {
 public:
  // Events that are raised once a route has this many entries are left out. It is part of the format.
  static constexpr std::size_t kMaxEntries = 4096;

 protected:
  // Before any listener. If it returns false, no route is collected, and onRouted is not called.
  virtual bool onQueued(const Event& event) = 0;
  virtual void onRouted(const Event& event, const FlatRoute& route) = 0;

 private:
  void onEventStart(const Event& event, const EventInfo& info) final;
  void onEventEnd(const Event& event, const EventInfo& info) final;
  void onListenerCalled(const Event& event, const EventListener& listener, std::optional<int> touchId,
                        const CallOutcome& outcome) final;

  FlatRoute _route;
  std::vector<std::size_t> _turnStarts;  // For each open event: where its next turn goes in _route.
  int _ignoredDepth = 0;                 // Open events that are no part of the route.
};

}  // namespace inputbus::journal
