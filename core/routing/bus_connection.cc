#include "core/routing/bus_connection.h"

#include <stdexcept>
#include <thread>

namespace inputbus::detail {

// Keeps detach() from returning while it lives.
class BusConnection::Visit {
 public:
  // Looking first keeps a stream of late callers from holding the count above 0 for ever.
  explicit Visit(BusConnection& connection)
      : _connection(connection), _isCounted(connection._link != nullptr) {
    if (_isCounted) ++_connection._visitors;
  }
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;
  ~Visit() {
    if (_isCounted) --_connection._visitors;
  }

  BusLink* getLink() const { return _isCounted ? _connection._link.load() : nullptr; }

 private:
  BusConnection& _connection;
  bool _isCounted;
};

void BusConnection::attach(BusLink& link, std::uint64_t serial) {
  BusLink* none = nullptr;
  if (!_link.compare_exchange_strong(none, &link)) {
    throw std::logic_error("This dispatcher has a Bus already. Share that one, or destroy it first.");
  }
  _serial.store(serial, std::memory_order_relaxed);
}

void BusConnection::detach() noexcept {
  _serial.store(kNoBus, std::memory_order_relaxed);
  _hasDetached = true;
  _link = nullptr;
  // The bus is closed, so no visitor stays long.
  while (_visitors != 0) std::this_thread::yield();
}

CustomEventLane* BusConnection::findThreadLane() {
  const Visit visit(*this);
  if (BusLink* link = visit.getLink()) return &link->findThreadLane();
  if (_hasDetached) return nullptr;
  throw std::logic_error(
      "EventDispatcher::dispatchCustomEvent was called off the dispatch thread, with no Bus to queue the "
      "event. Make a Bus for this dispatcher, or call bindToThisThread first.");
}

bool BusConnection::holdsDispatchThread() {
  const Visit visit(*this);
  const BusLink* link = visit.getLink();
  return link != nullptr && link->holdsDispatchThread();
}

}  // namespace inputbus::detail
