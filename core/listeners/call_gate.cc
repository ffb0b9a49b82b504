#include "core/listeners/call_gate.h"

namespace inputbus::detail {

void GateHome::abandon(std::weak_ptr<EventListener> listener) {
  const Lock lock(_listMutex);
  if (get() == nullptr) return;
  _abandoned.push_back(std::move(listener));
  _hasAbandoned.store(true, std::memory_order_relaxed);
}

std::vector<std::weak_ptr<EventListener>> GateHome::takeAbandoned() {
  const Lock lock(_listMutex);
  _hasAbandoned.store(false, std::memory_order_relaxed);
  return std::exchange(_abandoned, {});
}

void CallGate::setHome(std::shared_ptr<GateHome> home) {
  const Lock lock(_mutex);
  _home = std::move(home);
  if (_isClosed) _home->abandon(_listener);
}

ListenerHost* CallGate::close() {
  Lock lock(_mutex);
  _isClosed = true;
  if (ListenerHost* host = _home->getIfDispatchThread()) return host;
  _home->abandon(_listener);
  while (_calls > 0) _idle.wait(lock);
  return nullptr;
}

bool CallGate::enter() {
  const Lock lock(_mutex);
  if (!_isClosed) ++_calls;
  return !_isClosed;
}

void CallGate::leave() {
  const Lock lock(_mutex);
  if (--_calls == 0 && _isClosed) _idle.notify_all();
}

}  // namespace inputbus::detail
