#pragma once

#include <chrono>
#include <cstddef>
#include <utility>

// Keeps a cause that repeats from flooding a log.
namespace inputbus::detail {

// By time: so many lines in each period. For one thread at a time.
class RateLimit {
 public:
  RateLimit(int lines, std::chrono::steady_clock::duration period) : _lines(lines), _period(period) {}

  // Whether a line may be written now. If not, it counts as left out.
  bool allows(std::chrono::steady_clock::time_point now = std::chrono::steady_clock::now()) {
    if (now >= _periodEnd) {
      _periodEnd = now + _period;
      _written = 0;
    }
    if (_written == _lines) {
      ++_leftOut;
      return false;
    }
    ++_written;
    return true;
  }

  // Since the last call.
  std::size_t takeLeftOut() { return std::exchange(_leftOut, 0); }

 private:
  int _lines;
  std::chrono::steady_clock::duration _period;
  std::chrono::steady_clock::time_point _periodEnd;
  int _written = 0;
  std::size_t _leftOut = 0;
};

// By count, for a line that says how often it has come: the first `base` times, and then at each power of
// `base`.
constexpr bool isRepeatLogged(std::size_t count, std::size_t base) {
  if (count <= base) return true;
  while (count % base == 0) count /= base;
  return count == 1;
}

}  // namespace inputbus::detail
