#include "inputbus/core/subscription.h"

#include <stdexcept>
#include <utility>

#include "core/routing/router.h"

namespace inputbus {

using detail::Access;
using detail::Registration;

Subscription::Subscription(const std::shared_ptr<EventListener>& listener) : _listener(listener) {
  if (!listener || !listener->isRegistered()) {
    throw std::invalid_argument("Subscription: add the listener to a dispatcher first.");
  }
  detail::ListenerLinks& links = Access::links(*listener);
  const detail::Router& router = *links.registration->router;
  router.thread.require("Subscription's constructor");
  if (links.gate) throw std::invalid_argument("Subscription: the listener has one already.");

  _gate = std::make_shared<detail::CallGate>(listener);
  _gate->setHome(router.handle);
  links.gate = _gate;
  links.registration->set(Registration::kScoped, true);
}

Subscription& Subscription::operator=(Subscription&& other) noexcept {
  if (this == &other) return *this;
  const Subscription former(std::move(*this));
  _listener = std::move(other._listener);
  _gate = std::move(other._gate);
  return *this;
}

void Subscription::reset() noexcept {
  // The callback may own this very object, so nothing of it is used once the listener may be freed.
  const auto gate = std::exchange(_gate, nullptr);
  const auto weakListener = std::exchange(_listener, {});
  detail::Router* router = gate ? gate->close() : nullptr;
  if (router == nullptr) return;

  const auto listener = weakListener.lock();
  if (!listener) return;
  Access::links(*listener).gate.reset();
  if (Registration* registration = router->findRegistration(listener.get())) {
    router->listeners.remove(*registration);
    router->listeners.freeRemoved();
  }
}

}  // namespace inputbus
