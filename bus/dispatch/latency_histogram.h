#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "inputbus/bus/lane/lane_counters.h"
#include "inputbus/bus/stats.h"

namespace inputbus::detail {

// Durations in constant space, with 16 buckets to each doubling. One thread adds, and any thread reads.
class LatencyHistogram {
 public:
  void add(std::chrono::nanoseconds duration);
  Latency summary() const { return summaryOf({this}); }
  static Latency summaryOf(std::initializer_list<const LatencyHistogram*> parts);

 private:
  static constexpr int kFineBits = 4;
  static constexpr std::size_t kBuckets = std::size_t{64 - kFineBits} << kFineBits;

  static std::size_t bucketOf(std::uint64_t nanoseconds);
  static std::uint64_t topOf(std::size_t bucket);

  std::array<Counter, kBuckets> _counts;
  std::atomic<std::uint64_t> _max = 0;  // Relaxed, and written before the count that publishes it.
};

}  // namespace inputbus::detail
