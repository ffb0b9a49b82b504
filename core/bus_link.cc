#include "inputbus/core/bus_link.h"

#include "core/routing/router.h"

namespace inputbus::detail {

void BusPort::attach(BusLink& link, std::uint64_t serial) {
  Access::router(*_dispatcher).bus.attach(link, serial);
  takeDispatchThread();
}

void BusPort::detach() noexcept {
  Router& router = Access::router(*_dispatcher);
  router.bus.detach();
  router.touches.audiences.forget(true);
  router.input.presses.forget();
}

void BusPort::takeDispatchThread() { Access::router(*_dispatcher).thread.take(); }

void BusPort::giveUpDispatchThread() { Access::router(*_dispatcher).thread.giveUp(); }

bool BusPort::isDispatchThread() const { return Access::router(*_dispatcher).thread.isCurrent(); }

bool BusPort::isDispatching() const { return Access::router(*_dispatcher).stack.isDispatching(); }

void BusPort::dispatchCustom(NameRef name, PayloadRef payload) {
  struct RunOfOne {
    NameRef getName() const { return name; }
    PayloadRef getPayload() const { return payload; }
    static bool hasNext() { return false; }
    static bool isNextNamedAlike() { return false; }
    NameRef getNextName() const { return name; }
    void advance() {}

    NameRef name;
    PayloadRef payload;
  };
  RunOfOne run = {name, payload};
  Access::router(*_dispatcher).dispatchQueuedRun(run);
}

void BusPort::dispatchFromProducer(Event& event) { Access::router(*_dispatcher).dispatchFromProducer(event); }

View& BusPort::getView() const { return Access::router(*_dispatcher).view; }

std::weak_ptr<const void> BusPort::getLifetime() const { return Access::router(*_dispatcher).lifetime; }

std::uint64_t BusPort::getRunningListener() const {
  return Access::router(*_dispatcher).stack.getRunningListener();
}

std::string BusPort::getListenerLabel(std::uint64_t number) const {
  return Access::router(*_dispatcher).listeners.findLabel(number);
}

}  // namespace inputbus::detail
