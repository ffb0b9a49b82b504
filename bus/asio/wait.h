#pragma once

#include <atomic>
#include <cstdint>

#include "inputbus/core/events/event_custom.h"
#include "inputbus/core/subscription.h"

namespace inputbus::detail {

// One call of EventWaiter::async_wait. Any thread may settle it; the dispatch thread does the rest.
class Wait {
 public:
  virtual ~Wait() = default;

  // True for the first caller, who decides whether the wait succeeds.
  bool settle() { return !_isSettled.exchange(true, std::memory_order_relaxed); }
  bool isSettled() const { return _isSettled.load(std::memory_order_relaxed); }

  virtual bool accepts(EventCustom& event) const = 0;

  // One of these is called, once. The first may run the handler at once; a null event aborts.
  virtual void complete(EventCustom* event) = 0;
  virtual void postAborted() = 0;

  std::uint64_t number = 0;
  Subscription subscription;

 private:
  std::atomic<bool> _isSettled = false;  // Orders nothing.
};

}  // namespace inputbus::detail
