#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "inputbus/core/listeners/event_listener.h"

namespace inputbus::detail {

class Router;

// How nodes, observers and subscriptions refer to a router that may die first. Safe on any thread.
class RouterHandle {
 public:
  explicit RouterHandle(Router& router) : _router(&router) {}

  // Null once it is gone. For callers that the router cannot die under.
  Router* get() const { return _router.load(std::memory_order_acquire); }

  // Null too if this is not its dispatch thread.
  Router* getIfDispatchThread() const;

  void onRouterDestroyed();

  // Leaves a listener, whose subscription has ended on another thread, for the dispatch thread to remove.
  void abandon(std::weak_ptr<EventListener> listener);
  bool hasAbandoned() const { return _hasAbandoned.load(std::memory_order_relaxed); }
  std::vector<std::weak_ptr<EventListener>> takeAbandoned();

 private:
  mutable std::mutex _mutex;
  std::atomic<Router*> _router;             // Cleared under the mutex, with release for get().
  std::atomic<bool> _hasAbandoned = false;  // A hint that orders nothing; the mutex guards the list.
  std::vector<std::weak_ptr<EventListener>> _abandoned;
};

}  // namespace inputbus::detail
