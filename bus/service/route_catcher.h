#pragma once

#include <optional>
#include <unordered_map>

#include "inputbus/bus/bus.h"
#include "inputbus/core/explain.h"

namespace inputbus::service {

// Keeps the route of the last event that a producer had dispatched between begin() and end(). It observes
// the dispatcher only while some producer is between the two. For the dispatch thread, outside dispatches.
class RouteCatcher {
 public:
  RouteCatcher(Bus& bus, EventDispatcher& dispatcher) : _bus(bus), _dispatcher(dispatcher) {}

  void begin(int producer);

  // The route is empty if there was no event.
  Route end(int producer);

  void clear();

 private:
  Bus& _bus;
  EventDispatcher& _dispatcher;
  std::unordered_map<int, Route> _routes;
  std::optional<Explainer> _explainer;
};

}  // namespace inputbus::service
