#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "inputbus/core/events/device.h"
#include "inputbus/core/events/geometry.h"

// The values of options. Each parser throws std::invalid_argument with what it expected.
namespace inputbus::cli {

double parseSpeed(std::string_view text);
Size parseScreen(std::string_view text);
DeviceKind parseKind(std::string_view text);
int parseRotation(std::string_view text);
std::array<float, 6> parseCalibration(std::string_view text);
int parsePriority(std::string_view text);

// Exactly `count` of them, with commas or spaces between.
std::vector<float> parseNumbers(std::string_view text, std::size_t count, const std::string& expected);

// For int, std::uint64_t and double.
template <class Number>
Number parseBetween(std::string_view text, Number low, Number high);

// "touchscreen, pen, ...", for help texts.
std::string allKindNames();

// Makes one argument of six numbers that follow --calibration, so that they may be typed without quotes.
void joinCalibration(std::vector<std::string>& arguments);

}  // namespace inputbus::cli
