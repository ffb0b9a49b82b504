#include "inputbus/core/bus_link.h"

#include "core/routing/router.h"

namespace inputbus::detail {

void BusPort::attach(BusLink& link) {
  Access::router(*_dispatcher).bus.attach(link);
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
  Access::router(*_dispatcher).dispatchQueuedRun(name, payload, [](PayloadRef& /*next*/) { return false; });
}

void BusPort::dispatchFromProducer(Event& event) {
  Access::router(*_dispatcher).dispatch(event, Origin::Bus);
}

Size BusPort::getFrameSize() const { return Access::router(*_dispatcher).view.getFrameSize(); }

void BusPort::setFrameSize(Size size) { Access::router(*_dispatcher).view.setFrameSize(size); }

Vec2 BusPort::viewToPixel(Vec2 point) const { return Access::router(*_dispatcher).view.viewToPixel(point); }

Vec2 BusPort::pixelToView(Vec2 pixel) const { return Access::router(*_dispatcher).view.pixelToView(pixel); }

std::weak_ptr<const void> BusPort::getLifetime() const { return Access::router(*_dispatcher).lifetime; }

std::uint64_t BusPort::getRunningListener() const {
  return Access::router(*_dispatcher).stack.getRunningListener();
}

std::string BusPort::getListenerLabel(std::uint64_t number) const {
  return Access::router(*_dispatcher).listeners.findLabel(number);
}

}  // namespace inputbus::detail
