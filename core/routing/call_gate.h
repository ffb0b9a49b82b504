#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <utility>

#include "core/routing/router_handle.h"

namespace inputbus::detail {

// Stands between a walk and a listener that a Subscription holds. Safe on any thread. Once closed it lets no
// call start.
class CallGate {
 public:
  // Counts as a call in progress while it lives, if it was let through.
  class Pass {
   public:
    explicit Pass(std::shared_ptr<CallGate> gate) : _gate(gate->enter() ? std::move(gate) : nullptr) {}
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;
    ~Pass() {
      if (_gate) _gate->leave();
    }

    explicit operator bool() const { return _gate != nullptr; }

   private:
    std::shared_ptr<CallGate> _gate;
  };

  explicit CallGate(std::weak_ptr<EventListener> listener) : _listener(std::move(listener)) {}

  // Each time that the listener is added.
  void setHome(std::shared_ptr<RouterHandle> home);

  // On the dispatch thread it returns the router, for the caller to remove the listener from. On any other it
  // abandons the listener, waits for the calls in progress and returns null.
  Router* close();

 private:
  bool enter();
  void leave();

  std::mutex _mutex;
  std::condition_variable _idle;
  std::weak_ptr<EventListener> _listener;
  std::shared_ptr<RouterHandle> _home;
  int _calls = 0;
  bool _isClosed = false;
};

}  // namespace inputbus::detail
