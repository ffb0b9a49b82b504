#include "core/routing/dispatch_stack.h"

#include <algorithm>
#include <span>
#include <stdexcept>
#include <string>

namespace inputbus::detail {

void DispatchStack::onNodeDestroyed(const Node& node) {
  for (Event* event : std::span(_events).first(_inDispatch)) {
    if (event->getCurrentTarget() == &node) Access::setTarget(*event, nullptr);
  }
  std::ranges::replace(_suspendedTargets, &node, nullptr);
}

void DispatchStack::refuseToNest() {
  throw std::runtime_error("Dispatches are nested more than " + std::to_string(EventDispatcher::kMaxDepth) +
                           " deep. A listener probably raises the event that it hears; post it to the bus "
                           "instead.");
}

EventReuse::EventReuse(DispatchStack& stack, Event& event)
    : _stack(stack),
      _event(event),
      _isInFlight(std::ranges::count(std::span(stack._events).first(stack._inDispatch), &event) > 0),
      _wasStopped(event.isStopped()) {
  if (_isInFlight) stack._suspendedTargets.push_back(event.getCurrentTarget());
  Access::setStopped(event, false);
}

EventReuse::~EventReuse() {
  Access::setTarget(_event, _isInFlight ? _stack._suspendedTargets.back() : nullptr);
  if (!_isInFlight) return;
  _stack._suspendedTargets.pop_back();
  Access::setStopped(_event, _wasStopped);
}

}  // namespace inputbus::detail
