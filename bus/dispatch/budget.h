#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "bus/dispatch/courier.h"

namespace inputbus::detail {

using Deadline = std::optional<std::chrono::steady_clock::time_point>;

// What ends a round before its work is done.
struct RoundLimits {
  Deadline deadline;

  // Input that arrives during a round goes ahead of the round's normal events, so a flood of it could keep a
  // host from its frame almost for ever.
  std::uint64_t mostNewInput = UINT64_MAX;
};

// Follows a round's use of its limits. Whatever they are, the round dispatches at least one event.
class Budget {
 public:
  Budget(const Courier& courier, RoundLimits limits, std::uint64_t inputMark)
      : _courier(courier),
        _deadline(limits.deadline),
        _mostNewInput(limits.mostNewInput),
        _inputMark(inputMark),
        _dispatchedBefore(courier.dispatchedCount()) {}

  bool allowsInputAfter(std::uint64_t inputMark) const { return inputMark - _inputMark <= _mostNewInput; }
  bool isLimited() const { return _deadline.has_value(); }
  bool isSpent() const {
    return _deadline && _courier.dispatchedCount() != _dispatchedBefore &&
           std::chrono::steady_clock::now() >= *_deadline;
  }

 private:
  const Courier& _courier;
  Deadline _deadline;
  std::uint64_t _mostNewInput;
  std::uint64_t _inputMark;
  std::size_t _dispatchedBefore;
};

}  // namespace inputbus::detail
