#pragma once

#include <array>
#include <atomic>

#include "bus/overflow/merged_motion.h"
#include "inputbus/bus/system/dispatch_role.h"

namespace inputbus::detail {

// Motion that a producer goes on adding to while it lies in the lane, until the consumer claims it.
//
// The cell has a message and a ticket like any event, so flush, stop and wake-ups need no special case.
// Neither side ever waits for the other: the producer writes the copy that is not current, and then swaps.
class MergeCell {
 public:
  enum class Added { AsNewPart, IntoPart, TooLate };

  // The producer, before the cell's message is sent.
  void start(const RawInput& input, Timestamp time) {
    _state.store(0, std::memory_order_relaxed);
    _copies[0].clear();
    _copies[0].add(input, time);
  }

  // The producer, afterwards.
  Added add(const RawInput& input, Timestamp time) {
    unsigned current = _state.load(std::memory_order_relaxed);
    if ((current & kClaimed) != 0) return Added::TooLate;
    MergedMotion& next = _copies[current ^ 1];
    next = _copies[current];
    next.add(input, time);
    const bool isNewPart = next.unmergedPosts() > _copies[current].unmergedPosts();
    if (!_state.compare_exchange_strong(current, current ^ 1, std::memory_order_release,
                                        std::memory_order_relaxed))
      return Added::TooLate;
    return isNewPart ? Added::AsNewPart : Added::IntoPart;
  }

  // Valid until the message gives up its place.
  const MergedMotion& claim() INPUTBUS_CONSUMER {
    return _copies[_state.fetch_or(kClaimed, std::memory_order_acquire) & 1];
  }

 private:
  static constexpr unsigned kClaimed = 2;

  // Bit 0 is the current copy. The producer's release swap pairs with the acquire in claim().
  std::atomic<unsigned> _state = 0;
  std::array<MergedMotion, 2> _copies;
};

}  // namespace inputbus::detail
