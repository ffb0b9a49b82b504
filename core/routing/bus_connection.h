#pragma once

#include <atomic>
#include <cstdint>

#include "inputbus/core/base/cache_line.h"
#include "inputbus/core/base/this_thread.h"
#include "inputbus/core/routing/bus_link.h"

namespace inputbus::detail {

// A dispatcher's link to its bus, which may go at any moment. Safe on any thread, and takes no lock.
//
// Every worker reads it, so it shares its cache lines with nothing that a dispatch writes.
class alignas(kCacheLine) BusConnection {
 public:
  void attach(BusLink& link, std::uint64_t serial);
  void detach() noexcept;

  // For calls that run user code, which may itself destroy the bus. Null if there is none.
  BusLink* getOnDispatchThread() const { return _link.load(); }

  // As CustomEventLane::queue, on the calling thread's own lane.
  template <class Name>
  PostResult queue(const ThisThread& thread, Name name, const PayloadType* type, void* object) {
    if (thread.recentBus == _serial.load(std::memory_order_relaxed)) [[likely]]
      return thread.recentLane->queue(name, type, object);
    return findLaneAndQueue(name, type, object);
  }

  bool holdsDispatchThread();

 private:
  class Visit;

  static constexpr std::uint64_t kNoBus = UINT64_MAX;

  template <class Name>
  [[gnu::noinline]] PostResult findLaneAndQueue(Name name, const PayloadType* type, void* object) {
    CustomEventLane* lane = findThreadLane();
    return lane != nullptr ? lane->queue(name, type, object) : PostResult::Closed;
  }

  // Null if the bus has gone.
  CustomEventLane* findThreadLane();

  // Orders nothing: a lane that a thread already has needs nothing of its bus, and knows if that has closed.
  std::atomic<std::uint64_t> _serial = kNoBus;

  // Sequentially consistent. A visitor counts itself and then reads the link; detach() clears the link and
  // then reads the count. So either the visitor finds no link, or detach() waits for it.
  std::atomic<BusLink*> _link = nullptr;
  std::atomic<int> _visitors = 0;
  std::atomic<bool> _hasDetached = false;  // Set before the link is cleared.
};

}  // namespace inputbus::detail
