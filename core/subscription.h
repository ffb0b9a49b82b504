#pragma once

#include <memory>

#include "inputbus/core/listeners/event_listener.h"

namespace inputbus {

// Removes a listener when it dies. It may die on any thread, and after its dispatcher or bus; the callback
// never starts again. On the dispatch thread that never waits. On another it waits for a call in progress,
// so it must not hold a lock that the callback takes; the dispatch thread frees the listener later.
class [[nodiscard]] Subscription {
 public:
  Subscription() = default;

  // On the dispatch thread. Throws std::invalid_argument unless the listener, of any kind, is registered and
  // has no other subscription.
  explicit Subscription(const std::shared_ptr<EventListener>& listener);

  Subscription(Subscription&&) noexcept = default;
  Subscription& operator=(Subscription&& other) noexcept;
  ~Subscription() { reset(); }

  // Ends it now, as the destructor does.
  void reset() noexcept;

  // Null once the listener is gone. For the dispatch thread.
  std::shared_ptr<EventListener> getListener() const { return _listener.lock(); }

 private:
  std::weak_ptr<EventListener> _listener;
  std::shared_ptr<detail::CallGate> _gate;
};

}  // namespace inputbus
