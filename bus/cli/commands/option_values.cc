#include "bus/cli/commands/option_values.h"

#include <CLI/Error.hpp>
#include <algorithm>

#include "inputbus/input/recording/player.h"

namespace inputbus::cli {
namespace {

constexpr int kMatrixSize = 6;

template <class Value>
Value orRefuse(std::optional<Value> value, std::string_view text, std::string_view expected) {
  if (!value) refuse(text, expected);
  return std::move(*value);
}

}  // namespace

void refuse(std::string_view text, std::string_view expected) {
  throw CLI::ValidationError(fmt::format("expected {}, not '{}'", expected, text));
}

double parseSpeed(std::string_view text) {
  if (text == "max") return PlayOptions::kMaxSpeed;
  const double speed = toNumber<double>(text).value_or(0);
  if (speed <= 0) refuse(text, "a number above 0, or max");
  return speed;
}

Size parseScreen(std::string_view text) { return orRefuse(evdev::toScreen(text), text, evdev::kScreenForm); }

DeviceKind parseKind(std::string_view text) {
  return orRefuse(parseDeviceKind(text), text, "one of " + allKindNames());
}

std::vector<float> parseNumbers(std::string_view text, std::size_t count, std::string_view expected) {
  return orRefuse(evdev::toNumbers(text, count), text, expected);
}

std::array<float, 6> parseCalibration(std::string_view text) {
  return orRefuse(evdev::toCalibration(text), text, evdev::kCalibrationForm);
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
