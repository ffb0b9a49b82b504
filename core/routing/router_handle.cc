#include "core/routing/router_handle.h"

#include <utility>

#include "core/routing/router.h"

namespace inputbus::detail {

Router* RouterHandle::getIfDispatchThread() const {
  const std::scoped_lock lock(_mutex);
  Router* router = get();
  return router != nullptr && router->thread.isCurrent() ? router : nullptr;
}

void RouterHandle::onRouterDestroyed() {
  const std::scoped_lock lock(_mutex);
  _router.store(nullptr, std::memory_order_release);
  _abandoned.clear();
}

void RouterHandle::abandon(std::weak_ptr<EventListener> listener) {
  const std::scoped_lock lock(_mutex);
  if (get() == nullptr) return;
  _abandoned.push_back(std::move(listener));
  _hasAbandoned.store(true, std::memory_order_relaxed);
}

std::vector<std::weak_ptr<EventListener>> RouterHandle::takeAbandoned() {
  const std::scoped_lock lock(_mutex);
  _hasAbandoned.store(false, std::memory_order_relaxed);
  return std::exchange(_abandoned, {});
}

}  // namespace inputbus::detail
