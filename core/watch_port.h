#pragma once

#include <cstdint>
#include <string>

#include "core/routing/engine.h"
#include "inputbus/core/event_dispatcher.h"

namespace inputbus::detail {

// What other threads, such as the watchdog's, may ask a dispatcher that lives.
class WatchPort {
 public:
  explicit WatchPort(const EventDispatcher& dispatcher) : _engine(&engineOf(dispatcher)) {}

  bool isDispatchThread() const { return _engine->thread.isCurrent(); }
  // The number of the innermost running listener, or 0.
  std::uint64_t getRunningListener() const { return _engine->stack.getRunningListener(); }
  // Takes a lock that no walk takes.
  std::string getListenerLabel(std::uint64_t number) const {
    return number == DispatchStack::kPrivateListener ? "(private)" : _engine->listeners.findLabel(number);
  }

 private:
  const Engine* _engine;
};

}  // namespace inputbus::detail
