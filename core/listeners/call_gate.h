#pragma once

#include <atomic>
#include <condition_variable>
#include <memory>
#include <utility>
#include <vector>
#include "inputbus/core/base/host_handle.h"
#include "inputbus/core/listeners/event_listener.h"

namespace inputbus::detail {

// Where gates find their dispatcher, and leave the listeners whose subscriptions have ended on other threads
// for the dispatch thread to remove. Safe on any thread.
class GateHome : public HostHandle<ListenerHost> {
 public:
  using HostHandle::HostHandle;

  void abandon(std::weak_ptr<EventListener> listener);
  bool hasAbandoned() const { return _hasAbandoned.load(std::memory_order_relaxed); }
  std::vector<std::weak_ptr<EventListener>> takeAbandoned();

 private:
  Mutex _listMutex;
  std::vector<std::weak_ptr<EventListener>> _abandoned INPUTBUS_GUARDED_BY(_listMutex);
  std::atomic<bool> _hasAbandoned = false;  // A hint that orders nothing.
};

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
  void setHome(std::shared_ptr<GateHome> home);

  // On the dispatch thread it returns the host, for the caller to remove the listener from. On any other it
  // abandons the listener, waits for the calls in progress and returns null.
  ListenerHost* close();

 private:
  bool enter();
  void leave();

  Mutex _mutex;
  std::condition_variable _idle;
  std::weak_ptr<EventListener> _listener;
  std::shared_ptr<GateHome> _home INPUTBUS_GUARDED_BY(_mutex);
  int _calls INPUTBUS_GUARDED_BY(_mutex) = 0;
  bool _isClosed INPUTBUS_GUARDED_BY(_mutex) = false;
};

}  // namespace inputbus::detail
