#include "inputbus/bus/lane/lane_counters.h"

#include <algorithm>

namespace inputbus::detail {

Stats LaneCounters::snapshot() const {
  // Read against the flow of an event, so that no difference is negative while the lane is busy.
  const std::uint64_t mergedLate = mergedAtDispatch.get();
  const std::uint64_t droppedLate = droppedAtDispatch.get();
  const std::uint64_t finished = takenFromCell.get() + taken.get();
  const std::uint64_t mergedEarly = mergedAtPost.get();
  const std::uint64_t droppedEarly = droppedAtPost.get();
  // A producer counts a message just after it enqueues it, so the consumer can be ahead.
  const std::uint64_t queued = std::max(finished, addedToCell.get() + sent.get());

  return {.accepted = queued + mergedEarly + droppedEarly,
          .dispatched = finished - mergedLate - droppedLate,
          .merged = mergedEarly + mergedLate,
          .dropped = droppedEarly + droppedLate,
          .refused = refused.get(),
          .depth = queued - finished,
          .maxDepth = std::max(depth(), maxDepth.load(std::memory_order_relaxed)),
          .exceptions = exceptions.get(),
          .ignoredTouches = ignoredTouches.get(),
          .unheard = unheard.get(),
          .mismatched = mismatched.get()};
}

std::uint64_t LaneCounters::depth() const {
  const std::uint64_t placed = sent.get();
  return placed - std::min(placed, taken.get());
}

void LaneCounters::noteDepth(std::uint64_t depth) {
  std::uint64_t known = maxDepth.load(std::memory_order_relaxed);
  while (known < depth && !maxDepth.compare_exchange_weak(known, depth, std::memory_order_relaxed)) {
  }
}

}  // namespace inputbus::detail
