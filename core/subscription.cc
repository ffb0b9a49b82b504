#include "inputbus/core/subscription.h"

#include <stdexcept>
#include <utility>
#include "core/listeners/call_gate.h"

namespace inputbus {

Subscription::Subscription(const std::shared_ptr<EventListener>& listener) : _listener(listener) {
  if (!listener || !listener->isRegistered()) {
    throw std::invalid_argument("Subscription: add the listener to a dispatcher first.");
  }
  detail::ListenerLinks& links = linksOf(*listener);
  links.host->requireThread("Subscription's constructor");
  if (links.gate) throw std::invalid_argument("Subscription: the listener has one already.");

  links.gate = _gate = std::make_shared<detail::CallGate>(listener);
  links.host->onGated(*links.registration);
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
  detail::ListenerHost* host = gate ? gate->close() : nullptr;
  const auto listener = host != nullptr ? weakListener.lock() : nullptr;
  if (!listener) return;
  detail::ListenerLinks& links = linksOf(*listener);
  links.gate.reset();
  if (listener->isRegistered() && links.host == host) host->remove(*links.registration);
}

}  // namespace inputbus
