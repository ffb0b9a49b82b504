#pragma once

#include <chrono>
#include <stop_token>
#include <type_traits>

namespace inputbus {

// The optional last argument of a post: a std::stop_token or a duration that ends the wait for room, with
// Full. It borrows the token for the call.
class WaitLimit {
 public:
  WaitLimit() = default;

  // NOLINTBEGIN(google-explicit-constructor)
  WaitLimit(const std::stop_token& stop) : _stop(&stop) {}

  template <class Rep, class Period>
  WaitLimit(std::chrono::duration<Rep, Period> timeout) {
    // Compared as a double, so that nothing overflows.
    const std::chrono::duration<double> seconds = timeout;
    if (seconds <= kForever.zero()) {
      _timeout = {};
    } else if (seconds < kForever) {
      _timeout = std::chrono::ceil<std::chrono::nanoseconds>(timeout);
    }
  }
  // NOLINTEND(google-explicit-constructor)

  std::stop_token stopToken() const { return _stop != nullptr ? *_stop : std::stop_token(); }
  std::chrono::nanoseconds timeout() const { return _timeout; }

 private:
  static constexpr std::chrono::nanoseconds kForever = std::chrono::years(100);

  const std::stop_token* _stop = nullptr;
  std::chrono::nanoseconds _timeout = kForever;
};

namespace detail {

template <class T>
concept NotAWaitLimit = !std::is_convertible_v<T, WaitLimit>;

}  // namespace detail
}  // namespace inputbus
