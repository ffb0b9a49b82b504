#include "bus/cli/option_values.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <optional>
#include <stdexcept>

#include "bus/cli/device_kinds.h"
#include "inputbus/input/recording/player.h"

namespace inputbus::cli {
namespace {

constexpr int kMaxScreenSide = 65536;
constexpr int kMatrixSize = 6;

// Nothing unless the whole text is one finite number.
template <class Number>
std::optional<Number> toNumber(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

[[noreturn]] void refuse(std::string_view text, const std::string& expected) {
  throw std::invalid_argument("expected " + expected + ", not '" + std::string(text) + "'");
}

}  // namespace

double parseSpeed(std::string_view text) {
  if (text == "max") return PlayOptions::kMaxSpeed;
  const double speed = toNumber<double>(text).value_or(0);
  if (speed <= 0) refuse(text, "a number above 0, or max");
  return speed;
}

Size parseScreen(std::string_view text) {
  const std::size_t cross = text.find_first_of("xX");
  const int width = toNumber<int>(text.substr(0, cross)).value_or(0);
  const int height = cross == std::string_view::npos ? 0 : toNumber<int>(text.substr(cross + 1)).value_or(0);
  if (std::min(width, height) < 1 || std::max(width, height) > kMaxScreenSide) {
    refuse(text, "a size such as 1920x1080, with sides from 1 to " + std::to_string(kMaxScreenSide));
  }
  return {static_cast<float>(width), static_cast<float>(height)};
}

DeviceKind parseKind(std::string_view text) {
  const std::optional<DeviceKind> kind = parseDeviceKind(text);
  if (!kind) refuse(text, "one of " + allKindNames());
  return *kind;
}

int parseRotation(std::string_view text) {
  const int degrees = toNumber<int>(text).value_or(-1);
  if (degrees < 0 || degrees > 270 || degrees % 90 != 0) refuse(text, "0, 90, 180 or 270");
  return degrees;
}

std::vector<float> parseNumbers(std::string_view text, std::size_t count, const std::string& expected) {
  constexpr std::string_view kSeparators = ", \t";
  std::vector<float> numbers(count);
  std::size_t start = text.find_first_not_of(kSeparators);
  for (float& value : numbers) {
    if (start == std::string_view::npos) refuse(text, expected);
    const std::size_t end = text.find_first_of(kSeparators, start);
    const std::optional<float> number = toNumber<float>(text.substr(start, end - start));
    if (!number) refuse(text, expected);
    value = *number;
    start = text.find_first_not_of(kSeparators, end);
  }
  if (start != std::string_view::npos) refuse(text, expected);
  return numbers;
}

std::array<float, 6> parseCalibration(std::string_view text) {
  std::array<float, kMatrixSize> matrix{};
  std::ranges::copy(parseNumbers(text, kMatrixSize, "six numbers, such as \"1 0 0 0 1 0\""), matrix.begin());
  return matrix;
}

int parsePriority(std::string_view text) {
  const int priority = toNumber<int>(text).value_or(0);
  if (priority == 0) refuse(text, "a whole number other than 0");
  return priority;
}

template <class Number>
Number parseBetween(std::string_view text, Number low, Number high) {
  const std::optional<Number> number = toNumber<Number>(text);
  if (!number || *number < low || *number > high) {
    const auto whole = [](Number limit) { return std::to_string(static_cast<std::uint64_t>(limit)); };
    refuse(text, "a number from " + whole(low) + " to " + whole(high));
  }
  return *number;
}
template int parseBetween(std::string_view, int, int);
template std::uint64_t parseBetween(std::string_view, std::uint64_t, std::uint64_t);
template double parseBetween(std::string_view, double, double);

std::string allKindNames() {
  using enum DeviceKind;
  return joinKinds(std::array{Touchscreen, Pen, Touchpad, Mouse, Keyboard, Controller, Accelerometer});
}

void joinCalibration(std::vector<std::string>& arguments) {
  const auto option = std::ranges::find(arguments, "--calibration");
  if (arguments.end() - option <= kMatrixSize) return;
  const auto first = option + 1;
  const auto end = first + kMatrixSize;
  if (!std::all_of(first, end, [](const std::string& text) { return toNumber<float>(text).has_value(); }))
    return;
  std::for_each(first + 1, end, [first](const std::string& number) { *first += ' ' + number; });
  arguments.erase(first + 1, end);
}

}  // namespace inputbus::cli
