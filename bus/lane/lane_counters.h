#pragma once

#include <atomic>
#include <cstdint>

#include "inputbus/bus/lane/gate.h"
#include "inputbus/bus/lane/stats.h"

namespace inputbus::detail {

// A count that one thread at a time adds to, with no locked instruction, and any thread reads.
class Counter {
 public:
  // Release pairs with get(): who sees a count also sees the counts that led to it.
  std::uint64_t add(std::uint64_t amount = 1) {
    const std::uint64_t sum = peek() + amount;
    _value.store(sum, std::memory_order_release);
    return sum;
  }
  std::uint64_t get() const { return _value.load(std::memory_order_acquire); }

  // For the thread that adds.
  std::uint64_t peek() const { return _value.load(std::memory_order_relaxed); }

 private:
  std::atomic<std::uint64_t> _value = 0;
};

// One lane's counts. Each side has its own cache line, and an ordinary event costs each side one store.
struct LaneCounters {
  Stats snapshot() const;
  std::uint64_t depth() const;  // Places in use; never more than there were at one moment.
  void noteDepth(std::uint64_t depth);

  // The producer's.
  alignas(kCacheLine) Counter sent;  // Messages that took a place.
  Counter addedToCell;               // Posts that took no place, and are dispatched with a merged message.
  Counter mergedAtPost;
  Counter droppedAtPost;
  Counter refused;

  // The consumer's.
  alignas(kCacheLine) Counter taken;  // Messages that have given up their place; their storage may be reused.
  Counter pressesTaken;
  Counter takenFromCell;  // Pairs with addedToCell.
  Counter mergedAtDispatch;
  Counter droppedAtDispatch;
  Counter exceptions;
  Counter ignoredTouches;
  Counter unheard;
  Counter mismatched;

  std::atomic<std::uint64_t> maxDepth = 0;  // Relaxed: it orders nothing.
};

}  // namespace inputbus::detail
