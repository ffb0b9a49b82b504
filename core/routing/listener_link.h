#pragma once

#include "core/audiences/settler.h"

namespace inputbus::detail {

// A dispatcher as its listeners see it.
class ListenerLink final : public ListenerHost {
 public:
  ListenerLink(const DispatchThread& thread, ListenerRegistry& listeners, TouchRouter& touches,
               Settler& settler)
      : _thread(thread), _listeners(listeners), _touches(touches), _settler(settler) {}

 private:
  void requireThread(const char* call) const override { _thread.require(call); }

  Placement getPlacement(const Registration& registration) const override {
    return {registration.node, registration.priority, registration.has(Registration::kPaused)};
  }

  void setEnabled(Registration& registration, bool enabled) override {
    _listeners.setEnabled(registration, enabled, CancelReason::ListenerDisabled);
    _settler.settle();
  }

  bool handOver(const Registration& taker, int touchId) override {
    const bool isTaken = _touches.handOver(taker, touchId);
    _settler.settle();
    return isTaken;
  }

  void onGated(Registration& registration) override { _listeners.onGated(registration); }

  void remove(Registration& registration) override {
    _listeners.remove(registration);
    _listeners.freeRemoved();
  }

  const DispatchThread& _thread;
  ListenerRegistry& _listeners;
  TouchRouter& _touches;
  Settler& _settler;
};

}  // namespace inputbus::detail
