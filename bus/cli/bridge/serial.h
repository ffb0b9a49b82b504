#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace inputbus::bridge {

// An event's place among those of its topic. As text it is "RUN:NUMBER".
struct Serial {
  std::uint64_t run = 0;     // Random, for each start of a bridge.
  std::uint64_t number = 0;  // From 1.

  std::string toText() const { return std::to_string(run) + ':' + std::to_string(number); }

  static std::optional<Serial> fromText(std::string_view text) {
    const auto read = [](std::string_view digits, std::uint64_t& value) {
      const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
      return error == std::errc() && end == digits.end();
    };
    const std::size_t colon = text.find(':');
    Serial serial;
    const bool isRead = colon != std::string_view::npos && read(text.substr(0, colon), serial.run) &&
                        read(text.substr(colon + 1), serial.number);
    return isRead && serial.number > 0 ? std::optional(serial) : std::nullopt;
  }
};

}  // namespace inputbus::bridge
