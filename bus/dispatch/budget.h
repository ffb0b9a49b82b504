#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "bus/dispatch/courier.h"

namespace inputbus::detail {

// What ends a round before its work is done.
struct RoundLimits {
  std::optional<Timestamp> deadline;

  // Input that arrives during a round goes ahead of the round's normal events, so a flood of it could keep a
  // host from its frame almost for ever.
  std::uint64_t mostNewInput = UINT64_MAX;
};

// Follows a round's use of its limits. Whatever they are, the round dispatches at least one event.
class Budget {
 public:
  Budget(const Courier& courier, RoundLimits limits, std::uint64_t inputMark)
      : _courier(courier), _limits(limits), _inputMark(inputMark) {}

  bool allowsInputAfter(std::uint64_t inputMark) const {
    return inputMark - _inputMark <= _limits.mostNewInput;
  }
  bool isLimited() const { return _limits.deadline.has_value(); }
  bool isSpent() const {
    return isLimited() && _courier.dispatchedCount() != _dispatchedBefore &&
           Timestamp::clock::now() >= *_limits.deadline;
  }

 private:
  const Courier& _courier;
  RoundLimits _limits;
  std::uint64_t _inputMark;
  std::size_t _dispatchedBefore = _courier.dispatchedCount();
};

}  // namespace inputbus::detail
