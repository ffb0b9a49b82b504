#pragma once

#include <atomic>
#include <cstdint>

#include "inputbus/bus/system/dispatch_role.h"
#include "inputbus/bus/system/signal.h"

namespace inputbus::detail {

// Lets threads wait for a whole round that began after they asked.
class FlushBarrier {
 public:
  static constexpr std::uint64_t kAll = UINT64_MAX;

  // Any thread. Release pairs with requested(): the round that serves a request sees all that was posted
  // before it.
  std::uint64_t request() { return _requested.fetch_add(1, std::memory_order_acq_rel) + 1; }

  void waitFor(std::uint64_t request) const {
    for (;;) {
      const std::uint32_t version = _signal.version();
      if (_served.load(std::memory_order_acquire) >= request) return;
      _signal.wait(version);
    }
  }

  // The consumer, before it reads the mark.
  std::uint64_t requested() const { return _requested.load(std::memory_order_acquire); }
  bool isServed(std::uint64_t request) const { return _served.load(std::memory_order_relaxed) >= request; }

  // Release pairs with waitFor(): the waiter sees what the listeners did.
  void serve(std::uint64_t request) INPUTBUS_CONSUMER {
    if (isServed(request)) return;
    _served.store(request, std::memory_order_release);
    _signal.raise();
  }

 private:
  std::atomic<std::uint64_t> _requested = 0;
  std::atomic<std::uint64_t> _served = 0;
  Signal _signal;
};

}  // namespace inputbus::detail
