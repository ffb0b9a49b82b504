#include "inputbus/bus/lane/room_watch.h"

#include <algorithm>
#include <memory>
#include <thread>
#include <utility>

namespace inputbus::detail {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// A consumer that is only a little slower frees half the lane sooner than this thread could sleep and wake.
bool RoomWatch::yieldForHalf(Clock::time_point deadline) const {
  constexpr auto kLongestYielding = 100us;
  // Each look at the count of taken messages takes its cache line from the consumer.
  constexpr auto kTimeBetweenLooks = 4us;

  const auto end = std::min(deadline, Clock::now() + kLongestYielding);
  while (_counters.depth() > _capacity / 2) {
    const auto nextLook = Clock::now() + kTimeBetweenLooks;
    if (nextLook >= end) return false;
    do {
      std::this_thread::yield();
    } while (Clock::now() < nextLook);
  }
  return true;
}

PostResult RoomWatch::wait(WaitLimit limit, const Look& look) {
  const auto deadline = Clock::now() + limit.timeout();
  if (yieldForHalf(deadline) && look() == PostResult::Accepted) return PostResult::Accepted;
  const std::stop_token stop = limit.stopToken();
  const std::stop_callback wakeOnStop(stop, [this] { _signal.raise(); });

  // At first it asks for half the lane, since a wake-up for every place would cost more than the events. If
  // that takes long the listeners are slow, and one place will do.
  const std::uint64_t onePlace = _counters.sent.peek() - _capacity + 1;
  for (bool isFirst = true;; isFirst = false) {
    const std::uint32_t version = _signal.version();
    request(isFirst ? onePlace + (_capacity - 1) / 2 : onePlace);
    const auto left = deadline - Clock::now();
    if (const PostResult room = look(); room != PostResult::Full || stop.stop_requested() || left <= 0ns) {
      // A callback that was asked for before is still due.
      request(_callback.load(std::memory_order_relaxed) != nullptr ? onePlace : kNever);
      return room;
    }
    _signal.wait(version, isFirst ? std::min<std::chrono::nanoseconds>(left, 1ms) : left);
  }
}

void RoomWatch::notify(Callback callback, const Look& look) {
  setCallback(std::move(callback));
  const std::uint64_t sent = _counters.sent.peek();
  request(sent < _capacity ? 0 : sent - _capacity + 1);
  if (look() != PostResult::Full) tell();
}

void RoomWatch::setCallback(Callback callback) {
  auto* fresh = callback ? new Callback(std::move(callback)) : nullptr;
  const std::unique_ptr<Callback> replaced(_callback.exchange(fresh, std::memory_order_acq_rel));
}

void RoomWatch::tell() noexcept {
  if (_wakeAt.exchange(kNever, std::memory_order_acq_rel) == kNever) return;
  _signal.raise();
  if (const std::unique_ptr<Callback> callback{_callback.exchange(nullptr, std::memory_order_acq_rel)})
    (*callback)();
}

}  // namespace inputbus::detail
