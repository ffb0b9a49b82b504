#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "inputbus/core/events/geometry.h"

// Settings as people write them: on the command line, in a config file and for udev. Each reader gives
// nothing unless the whole text is such a value.
namespace inputbus::evdev {

// One finite decimal number.
template <class Number>
std::optional<Number> toNumber(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

// Exactly `count` of them, with commas or spaces between.
std::optional<std::vector<float>> toNumbers(std::string_view text, std::size_t count);

std::optional<std::array<float, 6>> toCalibration(std::string_view text);
inline constexpr std::string_view kCalibrationForm = "six numbers, such as \"1 0 0 0 1 0\"";

std::optional<Size> toScreen(std::string_view text);
inline constexpr std::string_view kScreenForm = "a size such as 1920x1080, with sides from 1 to 65536";

// "touchscreen, pen, ...".
std::string allKindNames();

}  // namespace inputbus::evdev
