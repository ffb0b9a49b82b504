#include "bus/cli/commands/option_values.h"

#include <CLI/Error.hpp>
#include <algorithm>
#include <sstream>

#include "bus/cli/report/event_line.h"
#include "inputbus/input/recording/player.h"

namespace inputbus::cli {
namespace {

constexpr int kMaxScreenSide = 65536;
constexpr int kMatrixSize = 6;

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

std::vector<float> parseNumbers(std::string_view text, std::size_t count, std::string_view expected) {
  std::string spaced(text);
  std::ranges::replace(spaced, ',', ' ');
  std::istringstream words(spaced);
  std::vector<float> numbers;
  for (std::string word; words >> word;) {
    const std::optional<float> number = toNumber<float>(word);
    if (!number) refuse(text, expected);
    numbers.push_back(*number);
  }
  if (numbers.size() != count) refuse(text, expected);
  return numbers;
}

std::array<float, 6> parseCalibration(std::string_view text) {
  std::array<float, kMatrixSize> matrix{};
  std::ranges::copy(parseNumbers(text, kMatrixSize, "six numbers, such as \"1 0 0 0 1 0\""), matrix.begin());
  return matrix;
}

std::string allKindNames() {
  using enum DeviceKind;
  return joinKinds(std::array{Touchscreen, Pen, Touchpad, Mouse, Keyboard, Controller, Accelerometer, Switch});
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
