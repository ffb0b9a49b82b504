#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "inputbus/core/inspect/route.h"

namespace inputbus {

class EventDispatcher;

// While it lives, it hands the route of each event to `onRoute` as that event ends. Nested events come
// inside their outer event's route. RoutingObserver's rules apply to it and to `onRoute`.
class Explainer : public RoutingObserver {
 public:
  using Callback = std::function<void(const Event&, Route)>;

  Explainer(EventDispatcher& dispatcher, Callback onRoute);

 protected:
  void onEventStart(const Event& event, const EventInfo& info) override;
  void onEventEnd(const Event& event, const EventInfo& info) override;
  void onListenerCalled(const Event& event, const EventListener& listener, std::optional<int> touchId,
                        const CallOutcome& outcome) override;
  void onListenerSkipped(const Event& event, const EventListener& listener, std::optional<int> touchId,
                         SkipReason reason) override;

  // For a subclass that keeps less. It opens a route in place of onEventStart, and may prune the innermost.
  void openRoute(std::string name, const EventInfo& info);
  Route* innermostRoute() { return _open.empty() ? nullptr : &_open.back(); }

 private:
  Callback _onRoute;
  std::vector<Route> _open;  // Outermost first.
};

// Dispatches the event, and returns its route.
Route explain(EventDispatcher& dispatcher, Event& event);

}  // namespace inputbus
