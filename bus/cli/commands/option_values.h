#pragma once

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "inputbus/core/events/device.h"
#include "inputbus/core/events/geometry.h"

// The values that CLI11 cannot read by itself. Each parser refuses a text with what it expected.
namespace inputbus::cli {

// Throws CLI::ValidationError.
[[noreturn]] void refuse(std::string_view text, std::string_view expected);

// Nothing unless the whole text is one finite decimal number.
template <class Number>
std::optional<Number> toNumber(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

template <class Number>
Number parseNumber(std::string_view text) {
  if (const std::optional<Number> number = toNumber<Number>(text)) return *number;
  if (std::is_floating_point_v<Number>) refuse(text, "a number");
  refuse(text, std::is_signed_v<Number> ? "a whole number that is not too large"
                                        : "a whole number that is neither negative nor too large");
}

// Exactly `count` of them, with commas or spaces between.
std::vector<float> parseNumbers(std::string_view text, std::size_t count, std::string_view expected);

double parseSpeed(std::string_view text);
Size parseScreen(std::string_view text);
DeviceKind parseKind(std::string_view text);
std::array<float, 6> parseCalibration(std::string_view text);

// "touchscreen, pen, ...", for help texts.
std::string allKindNames();

// Makes one argument of six numbers that follow --calibration, so that they may be typed without quotes.
void joinCalibration(std::vector<std::string>& arguments);

}  // namespace inputbus::cli
