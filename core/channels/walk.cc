#include "core/channels/walk.h"

namespace inputbus::detail {

void Walk::onStopped(CallOutcome& outcome) {
  if (_origin == Origin::Library) {
    _event.setStopped(false);
    return;
  }
  outcome.stopped = true;
  block(SkipReason::Stopped);
}

template <class Tell>
void Walk::tellObservers(Tell tell) {
  if (!_stack.observers.tell(_serial, tell)) _stack.requestSettling();
}

RoutingObserver::EventInfo Walk::getInfo() const {
  return {.depth = _stack.getDepth(),
          .isQueued = _origin == Origin::Bus,
          .isDropped = _isDropped,
          .isOwed = _origin == Origin::Library,
          .isPartial = _isPartial};
}

void Walk::reportStart() {
  _serial = _stack.observers.nextSerial();
  _isObserved = !_stack.secrecy.isOn();
  if (_isObserved)
    tellObservers([this](RoutingObserver& observer) { observer.onEventStart(_event, getInfo()); });
}

void Walk::reportEnd() {
  tellObservers([this](RoutingObserver& observer) {
    _isObserved ? observer.onEventEnd(_event, getInfo()) : observer.onPrivateEvent(_origin == Origin::Bus);
  });
}

void Walk::reportCall(const Registration& registration, const CallOutcome& outcome) {
  tellObservers([&](RoutingObserver& observer) {
    observer.onListenerCalled(_event, *registration.listener, _touchId, outcome);
  });
}

void Walk::reportSkip(const Registration& registration, SkipReason reason) {
  if (isHidden(registration)) return;
  tellObservers([&](RoutingObserver& observer) {
    observer.onListenerSkipped(_event, *registration.listener, _touchId, reason);
  });
}

void Walk::reportRefusal(const Registration& registration) {
  if (registration.has(Registration::kRemoved)) return;
  SkipReason reason = _barrier;
  if (registration.has(Registration::kPaused)) reason = SkipReason::Paused;
  if (registration.has(Registration::kDisabled)) reason = SkipReason::Disabled;
  if (registration.has(Registration::kHeld)) reason = SkipReason::Held;
  reportSkip(registration, reason);
}

void Walk::reportUnseen(const CameraList& cameras, const Channel::Order& order) {
  for (std::size_t i = order.sceneBegin; i < order.sceneEnd; ++i) {
    const Registration& registration = *order.entries[i];
    if (registration.node == nullptr || firstCameraToSee(cameras, *registration.node) < cameras.size())
      continue;
    if (registration.has(Registration::kIneligible)) {
      reportRefusal(registration);
    } else {
      reportSkip(registration, SkipReason::OtherCamera);
    }
  }
}

}  // namespace inputbus::detail
