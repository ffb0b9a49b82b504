#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "bus/lane/by_priority.h"
#include "inputbus/bus/lane/lane_counters.h"

namespace inputbus::detail {

// Durations in constant space, with 16 buckets to each doubling. One thread adds, and any thread reads.
class LatencyHistogram {
 public:
  void add(Priority priority, std::chrono::nanoseconds duration);

  // Of one class of lane, or of both.
  Latency summary(std::optional<Priority> priority) const;

 private:
  static constexpr int kFineBits = 4;
  static constexpr std::size_t kBuckets = std::size_t{64 - kFineBits} << kFineBits;

  static std::size_t bucketOf(std::uint64_t nanoseconds);
  static std::uint64_t topOf(std::size_t bucket);

  ByPriority<std::array<Counter, kBuckets>> _counts;
  ByPriority<std::atomic<std::uint64_t>> _max;  // Relaxed, and written before the count that publishes it.
};

}  // namespace inputbus::detail
