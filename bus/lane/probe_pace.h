#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

#include "inputbus/core/events/event.h"

namespace inputbus::detail {

// Spaces a busy lane's latency probes about a millisecond apart, with few readings of the clock.
class ProbePace {
 public:
  static constexpr std::uint64_t kLongestStride = 1024;

  // Whether to send a probe now. Ask again after stride() posts.
  bool isDue(Timestamp now) {
    const std::uint64_t milliseconds = (now - _lastProbe) / std::chrono::milliseconds(1);
    _stride = std::clamp<std::uint64_t>(milliseconds == 0 ? _stride * 2 : _stride / (milliseconds + 1), 1,
                                        kLongestStride);
    if (milliseconds > 0) _lastProbe = now;
    return milliseconds > 0;
  }
  std::uint64_t stride() const { return _stride; }

 private:
  std::uint64_t _stride = 1;
  Timestamp _lastProbe;
};

}  // namespace inputbus::detail
