#include "core/routing/call_gate.h"

namespace inputbus::detail {

void CallGate::setHome(std::shared_ptr<RouterHandle> home) {
  const std::scoped_lock lock(_mutex);
  _home = std::move(home);
  if (_isClosed) _home->abandon(_listener);
}

Router* CallGate::close() {
  std::unique_lock lock(_mutex);
  _isClosed = true;
  if (Router* router = _home->getIfDispatchThread()) return router;
  _home->abandon(_listener);
  _idle.wait(lock, [this] { return _calls == 0; });
  return nullptr;
}

bool CallGate::enter() {
  const std::scoped_lock lock(_mutex);
  if (!_isClosed) ++_calls;
  return !_isClosed;
}

void CallGate::leave() {
  const std::scoped_lock lock(_mutex);
  if (--_calls == 0 && _isClosed) _idle.notify_all();
}

}  // namespace inputbus::detail
