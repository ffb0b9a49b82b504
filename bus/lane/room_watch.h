#pragma once

#include <atomic>
#include <cstdint>
#include <functional>

#include "inputbus/bus/system/signal.h"

namespace inputbus::detail {

// Tells a lane's producer that the consumer has made room, or that the bus has closed.
class RoomWatch {
 public:
  RoomWatch() = default;
  RoomWatch(const RoomWatch&) = delete;
  RoomWatch& operator=(const RoomWatch&) = delete;
  ~RoomWatch() { setCallback(nullptr); }

  // The producer asks to be told once `taken` messages are finished. It must look at the lane again
  // afterwards.
  void request(std::uint64_t taken) { _wakeAt.exchange(taken, std::memory_order_acq_rel); }
  void setCallback(std::function<void()> callback);

  // The producer has stopped waiting. A callback that it asked for before is still due at `taken`.
  void endWait(std::uint64_t taken) {
    if (_callback.load(std::memory_order_relaxed) == nullptr) taken = kNever;
    request(taken);
  }
  Signal& signal() { return _signal; }

  // The consumer, after each message. It is cheap, and may miss a request that is being made.
  void check(std::uint64_t taken) {
    if (taken >= _wakeAt.load(std::memory_order_relaxed)) [[unlikely]] {
      tell();
    }
  }

  // The consumer, before it turns from the lane. It misses nothing.
  void checkFully(std::uint64_t taken) {
    if (taken >= _wakeAt.fetch_add(0, std::memory_order_acq_rel)) tell();
  }

  // From any thread.
  void tell() noexcept;

 private:
  static constexpr std::uint64_t kNever = UINT64_MAX;

  // Changed only by acq_rel read-modify-writes. Of request() and checkFully() or tell(), the later sees what
  // the other side did before: the new `taken` or the closed gate, or else the request and its callback.
  std::atomic<std::uint64_t> _wakeAt = kNever;

  // Owned by whoever exchanges it out.
  std::atomic<std::function<void()>*> _callback = nullptr;
  Signal _signal;
};

}  // namespace inputbus::detail
