#include "inputbus/core/bus_port.h"

#include "core/routing/engine.h"
#include "inputbus/core/event_dispatcher.h"

namespace inputbus::detail {

void BusPort::attach(BusLink& link, std::uint64_t serial) {
  engineOf(*_dispatcher).bus.attach(link, serial);
  takeDispatchThread();
}

void BusPort::detach() noexcept {
  Engine& engine = engineOf(*_dispatcher);
  engine.bus.detach();
  engine.touches.audiences.forget(true);
  engine.input.presses.forget();
}

void BusPort::takeDispatchThread() { engineOf(*_dispatcher).thread.take(); }

void BusPort::giveUpDispatchThread() { engineOf(*_dispatcher).thread.giveUp(); }

bool BusPort::isDispatchThread() const { return engineOf(*_dispatcher).thread.isCurrent(); }

bool BusPort::isDispatching() const { return engineOf(*_dispatcher).stack.isDispatching(); }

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
  engineOf(*_dispatcher).customs.dispatchQueuedRun(run);
}

void BusPort::dispatchFromProducer(Event& event) {
  engineOf(*_dispatcher).router.dispatchFromProducer(event);
}

View& BusPort::getView() const { return engineOf(*_dispatcher).view; }

std::weak_ptr<const void> BusPort::getLifetime() const { return lifetimeOf(*_dispatcher); }

std::uint64_t BusPort::getRunningListener() const {
  return engineOf(*_dispatcher).stack.getRunningListener();
}

std::string BusPort::getListenerLabel(std::uint64_t number) const {
  return engineOf(*_dispatcher).listeners.findLabel(number);
}

}  // namespace inputbus::detail
