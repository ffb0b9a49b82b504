#pragma once

#include <atomic>
#include <cstdint>
#include <functional>

#include "inputbus/bus/lane/lane_counters.h"
#include "inputbus/bus/lane/wait_limit.h"
#include "inputbus/bus/system/signal.h"
#include "inputbus/core/events/post_result.h"

namespace inputbus::detail {

// Tells a lane's producer that the consumer has made room, or that the bus has closed.
class alignas(kCacheLine) RoomWatch {
 public:
  using Callback = std::function<void()>;

  // The producer's look at its lane: Accepted if there is room, or else why not.
  using Look = std::function<PostResult()>;

  RoomWatch(const LaneCounters& counters, std::size_t capacity) : _counters(counters), _capacity(capacity) {}
  ~RoomWatch() { setCallback(nullptr); }

  // The producer of a full lane. Gives Full if `limit` ends the wait.
  PostResult wait(WaitLimit limit, const Look& look);

  // The producer, as Producer::notifyWhenRoom.
  void notify(Callback callback, const Look& look);
  void setCallback(Callback callback);

  // After each message. It is cheap, and may miss a request that is being made.
  void check(std::uint64_t taken) INPUTBUS_CONSUMER {
    if (taken >= _wakeAt.load(std::memory_order_relaxed)) [[unlikely]] {
      tell();
    }
  }

  // Before the consumer turns from the lane. It misses nothing.
  void checkFully() INPUTBUS_CONSUMER {
    if (_counters.taken.peek() >= _wakeAt.fetch_add(0, std::memory_order_acq_rel)) tell();
  }

  // From any thread.
  void tell() noexcept;

 private:
  static constexpr std::uint64_t kNever = UINT64_MAX;

  // Asks to be told once `taken` messages are finished. The producer must look at the lane again afterwards.
  void request(std::uint64_t taken) { _wakeAt.exchange(taken, std::memory_order_acq_rel); }
  bool yieldForHalf(std::chrono::steady_clock::time_point deadline) const;

  const LaneCounters& _counters;
  const std::size_t _capacity;

  // Changed only by acq_rel read-modify-writes. Of request() and checkFully() or tell(), the later sees what
  // the other side did before: the new `taken` or the closed gate, or else the request and its callback.
  std::atomic<std::uint64_t> _wakeAt = kNever;

  // Owned by whoever exchanges it out.
  std::atomic<Callback*> _callback = nullptr;
  Signal _signal;
};

}  // namespace inputbus::detail
