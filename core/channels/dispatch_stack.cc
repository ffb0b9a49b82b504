#include "core/channels/dispatch_stack.h"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace inputbus::detail {

bool DispatchStack::isWalking(const CallList& list) const {
  return std::ranges::count(getFrames(), &list, &Frame::list) > 0;
}

void DispatchStack::onNodeDestroyed(const Node& node) {
  for (const Frame& frame : getFrames()) {
    if (frame.event->getCurrentTarget() == &node) frame.event->setCurrentTarget(nullptr);
  }
  std::ranges::replace(_suspendedTargets, &node, nullptr);
}

void DispatchStack::refuseToNest() {
  throw std::runtime_error("Dispatches are nested more than " + std::to_string(kMaxDispatchDepth) +
                           " deep. A listener probably raises the event that it hears; post it to the bus "
                           "instead.");
}

EventReuse::EventReuse(DispatchStack& stack, Event& event)
    : _stack(stack),
      _event(event),
      _isInFlight(std::ranges::count(stack.getFrames(), &event, &DispatchStack::Frame::event) > 0),
      _wasStopped(event.isStopped()) {
  if (_isInFlight) stack._suspendedTargets.push_back(event.getCurrentTarget());
  event.setStopped(false);
}

EventReuse::~EventReuse() {
  _event.setCurrentTarget(_isInFlight ? _stack._suspendedTargets.back() : nullptr);
  if (!_isInFlight) return;
  _stack._suspendedTargets.pop_back();
  _event.setStopped(_wasStopped);
}

}  // namespace inputbus::detail
