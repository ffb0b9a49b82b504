#pragma once

#include <linux/input.h>

#include <chrono>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string_view>

namespace inputbus::recording {

// A line is at fault. Whoever catches it knows the file and the line.
class BadLine : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The bounds of a number, and its name for messages.
struct Quantity {
  std::string_view name;
  std::int64_t minimum = INT32_MIN;
  std::int64_t maximum = INT32_MAX;
};

inline constexpr Quantity kEventType = {"event type", 0, UINT16_MAX};
inline constexpr Quantity kEventCode = {"event code", 0, UINT16_MAX};
inline constexpr Quantity kEventValue = {"event value"};
inline constexpr Quantity kAxis = {"axis", 0, ABS_MAX};
inline constexpr Quantity kProperty = {"property", 0};
inline constexpr Quantity kIdPart = {"part of the ID", 0, UINT16_MAX};
inline constexpr Quantity kSeconds = {"time", 0, UINT32_MAX};
inline constexpr Quantity kMicroseconds = {"count of microseconds", 0, 999999};

inline constexpr int kHex = 16;

std::optional<std::int64_t> tryNumber(std::string_view text, const Quantity& quantity, int base = 10);

// These throw BadLine.
std::int64_t parseNumber(std::string_view text, const Quantity& quantity, int base = 10);
std::chrono::microseconds parseTime(std::string_view text);  // "seconds.microseconds"
std::int32_t parseHexValue(std::string_view text);           // "ffffffff" is -1.

// Reads a line from left to right. Each step first skips blanks.
class Fields {
 public:
  explicit Fields(std::string_view line) : _rest(line) {}

  // Takes `text` if it comes next.
  bool skip(std::string_view text);

  // Takes everything up to and including `text`, if that comes anywhere.
  bool skipPast(std::string_view text);

  // Takes what comes before a blank or one of `ends`.
  std::string_view word(std::string_view ends = {});

  std::string_view rest();

  // The rest, without the quotes around it.
  std::string_view quotedRest();

  template <typename Number = int>
  Number number(const Quantity& quantity, int base = 10) {
    return static_cast<Number>(parseNumber(word(",#"), quantity, base));
  }

 private:
  std::string_view _rest;
};

}  // namespace inputbus::recording
