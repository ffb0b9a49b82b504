#pragma once

#include <atomic>

#include "inputbus/core/base/dispatch_thread.h"
#include "inputbus/core/base/mutex.h"

namespace inputbus::detail {

// How a node or a subscription refers to a part of a dispatcher that may die first. Safe on any thread.
template <class Host>
class HostHandle {
 public:
  HostHandle(Host& host, const DispatchThread& thread) : _host(&host), _thread(thread) {}

  // Null once it is gone. For callers that the host cannot die under.
  Host* get() const { return _host.load(std::memory_order_acquire); }
  // Null too if this is not its dispatch thread.
  Host* getIfDispatchThread() const {
    const Lock lock(_mutex);
    return get() != nullptr && _thread.isCurrent() ? get() : nullptr;
  }
  void onHostDestroyed() {
    const Lock lock(_mutex);
    _host.store(nullptr, std::memory_order_release);
  }

 private:
  mutable Mutex _mutex;
  std::atomic<Host*> _host;       // Cleared under the mutex, with release for get().
  const DispatchThread& _thread;  // It dies with the host.
};

}  // namespace inputbus::detail
