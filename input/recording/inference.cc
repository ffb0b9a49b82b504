#include "input/recording/inference.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <initializer_list>
#include <optional>

#include "input/evdev/guess.h"
#include "input/recording/capability_listing.h"

namespace inputbus::recording {
namespace {

using evdev::AxisRange;
using evdev::Description;
using evdev::InputEvent;

// Positions up to these may be pixels: of the default screen, and of any phone.
constexpr int kScreenWidth = 1920;
constexpr int kScreenHeight = 1080;
constexpr int kLargestPhone = 8192;

// The least and the greatest value that any of these axes sent.
std::optional<AxisRange> findExtent(Events events, std::initializer_list<int> axes) {
  std::optional<AxisRange> extent;
  for (const InputEvent& event : events) {
    if (event.type != EV_ABS || std::ranges::find(axes, event.code) == axes.end()) continue;
    if (!extent) extent = AxisRange{event.value, event.value};
    extent = AxisRange{std::min(extent->minimum, event.value), std::max(extent->maximum, event.value)};
  }
  return extent;
}

// The smallest range of whole bits that holds an extent, as a converter has.
AxisRange roundUp(const AxisRange& extent) {
  const auto largest = static_cast<unsigned>(std::max({extent.maximum, ~extent.minimum, 1}));
  const auto maximum = static_cast<int>(std::bit_ceil(largest + 1) - 1);
  return {extent.minimum < 0 ? -maximum - 1 : 0, maximum};
}

std::string spell(const AxisRange& range) {
  return "from " + std::to_string(range.minimum) + " to " + std::to_string(range.maximum);
}

void setUnknownRanges(Description& device, std::initializer_list<int> axes, const AxisRange& range) {
  for (const int axis : axes) {
    if (!device.ranges[axis].isKnown()) device.ranges[axis] = range;
  }
}

bool isUndeclared(const Description& device, const InputEvent& event) {
  const auto lacks = [&](const auto& bits) { return event.code < bits.size() && !bits[event.code]; };
  return (event.type == EV_KEY && lacks(device.keys)) ||
         (event.type == EV_REL && lacks(device.relativeAxes)) ||
         (event.type == EV_ABS && lacks(device.axes)) || (event.type == EV_SW && lacks(device.switches));
}

// Protocol B sends only changes, and lifts a finger by its ID. So this is protocol A, though perhaps of one
// finger and with no SYN_MT_REPORT.
bool resendsContacts(Events events) {
  std::array<std::optional<int>, ABS_CNT> values;
  bool repeats = false;
  for (const InputEvent& event : events) {
    if (event.is(EV_SYN, SYN_MT_REPORT)) return true;
    if (event.type != EV_ABS || event.code < ABS_MT_SLOT || event.code >= ABS_CNT) continue;
    if (event.code == ABS_MT_SLOT || (event.code == ABS_MT_TRACKING_ID && event.value < 0)) return false;
    repeats |= std::exchange(values[event.code], event.value) == event.value;
  }
  return repeats;
}

void learnCodes(Description& device, Events events) {
  // Only a device whose ordinary axes ran on into the multi-touch codes uses those just below them.
  const bool hasSpilled =
      findExtent(events, {ABS_MT_SLOT - 4, ABS_MT_SLOT - 3, ABS_MT_SLOT - 2, ABS_MT_SLOT - 1}).has_value();
  if (hasSpilled) device.axes.set(ABS_MT_SLOT - 1).set(ABS_MT_SLOT);
  for (auto start = events.begin(); start != events.end();) {
    const auto end =
        std::find_if(start, events.end(), [](auto event) { return event.is(EV_SYN, SYN_REPORT); });
    device.learn({start, end});
    start = end == events.end() ? end : end + 1;
  }
  if (!hasSpilled && resendsContacts(events)) device.axes.reset(ABS_MT_SLOT);
}

// The kernel moves the X and Y of a panel that describes itself twice over up to Z and RX.
bool hasSpareAxesAlone(const Description& device) {
  return device.keys[BTN_TOUCH] && device.axes[ABS_Z] && device.axes[ABS_RX] && !device.hasPosition() &&
         !device.isMultiTouch();
}

std::string guessPositionRange(Description& device, Events events, bool usesPixels) {
  if (hasSpareAxesAlone(device)) {
    const AxisRange range = roundUp(findExtent(events, {ABS_Z, ABS_RX}).value_or(AxisRange{}));
    for (const int axis : {ABS_X, ABS_Y, ABS_Z, ABS_RX}) device.declareAxis(axis, range);
    return "its positions are taken to run " + spell(range);
  }
  if (!lacksRanges(device)) return {};
  const int x = device.isMultiTouch() ? ABS_MT_POSITION_X : ABS_X;
  const int y = x + 1;
  const auto extent = findExtent(events, {x, y});
  if (!extent) return {};
  const bool fitsScreen =
      extent->maximum < kScreenWidth && findExtent(events, {y}).value_or(AxisRange{}).maximum < kScreenHeight;
  if (usesPixels ? extent->maximum < kLargestPhone : fitsScreen && extent->minimum >= 0)
    return "its positions are taken as pixels";
  setUnknownRanges(device, {x, y}, roundUp(*extent));
  return "its positions are taken to run " + spell(roundUp(*extent));
}

std::string guessStickRange(Description& device, Events events) {
  const auto extent = findExtent(events, {ABS_X, ABS_Y, ABS_RX, ABS_RY});
  if (!extent || device.ranges[ABS_X].isKnown()) return {};
  // A signed stick that was pushed only one way sends nothing negative either, so few ranges can be told.
  AxisRange range = {INT16_MIN, INT16_MAX};
  if (extent->minimum >= 0 && extent->maximum <= UINT8_MAX) range = {0, UINT8_MAX};
  if (extent->minimum >= 0 && extent->maximum > INT16_MAX) range = {0, UINT16_MAX};
  setUnknownRanges(device, {ABS_X, ABS_Y, ABS_RX, ABS_RY}, range);
  if (range.minimum == 0 && !device.axes[ABS_RX]) setUnknownRanges(device, {ABS_Z, ABS_RZ}, range);
  return "its sticks are taken to run " + spell(range);
}

// What most frames measure with X, Y and Z together, if they agree. An accelerometer mostly feels gravity.
std::optional<int> findSteadyMagnitude(Events events) {
  std::array<std::optional<double>, 3> values;
  std::vector<double> magnitudes;
  for (const InputEvent& event : events) {
    if (event.type == EV_ABS && event.code <= ABS_Z) values[event.code] = event.value;
    const auto& [x, y, z] = values;
    if (event.is(EV_SYN, SYN_REPORT) && x && y && z) magnitudes.push_back(std::hypot(*x, *y, *z));
  }
  if (magnitudes.empty()) return std::nullopt;
  std::ranges::sort(magnitudes);
  const auto quartile = [&](std::size_t number) { return magnitudes[magnitudes.size() * number / 4]; };
  if (quartile(1) < 1 || quartile(3) > 1.5 * quartile(1) || quartile(2) > INT32_MAX) return std::nullopt;
  return static_cast<int>(quartile(2));
}

std::string guessGravity(Description& device, Events events, bool isAccelerometer) {
  if (device.ranges[ABS_X].isKnown()) return {};
  if (!isAccelerometer && (device.keys.any() || device.isMultiTouch() ||
                           findExtent(events, {ABS_X, ABS_Y, ABS_Z}).value_or(AxisRange{}).minimum >= 0)) {
    return {};
  }
  const std::optional<int> gravity = findSteadyMagnitude(events);
  if (!gravity) return {};
  device.declareProperty(INPUT_PROP_ACCELEROMETER);
  for (const int axis : {ABS_X, ABS_Y, ABS_Z}) device.ranges[axis].resolution = *gravity;
  return "1 g is taken to be " + std::to_string(*gravity) + " units";
}

std::string guessRanges(Description& device, Events events, bool usesPixels) {
  const std::vector<DeviceKind> kinds = evdev::guessKinds(device, std::nullopt);
  const auto is = [&](DeviceKind kind) { return !kinds.empty() && kinds.front() == kind; };
  if (is(DeviceKind::Accelerometer)) return guessGravity(device, events, true);
  if (kinds.empty() && device.name == kUnnamedDevice) {
    if (std::string guess = guessGravity(device, events, false); !guess.empty()) return guess;
  }
  if (is(DeviceKind::Controller) && !hasSpareAxesAlone(device)) return guessStickRange(device, events);

  // Only changes are sent, so an axis stood about where it is first seen.
  for (const int axis : {ABS_X, ABS_Y}) {
    const auto first = std::ranges::find_if(events, [&](auto event) { return event.is(EV_ABS, axis); });
    if (device.isInferred && first != events.end()) device.state.axes[axis] = first->value;
  }
  return guessPositionRange(device, events, usesPixels);
}

}  // namespace

bool lacksRanges(const Description& device) {
  return (device.isMultiTouch() || device.hasPosition()) &&
         (!device.rangeX().isKnown() || !device.rangeY().isKnown());
}

std::string completeDescription(Description& device, Events events, bool usesPixels) {
  device.isInferred = !listsCodes(device);
  const bool showsMore = std::ranges::any_of(events, [&](auto event) { return isUndeclared(device, event); });
  if (showsMore) {
    const auto properties = device.properties;
    learnCodes(device, events);
    if (!device.isInferred) device.properties = properties;
  }
  const std::string ranges = guessRanges(device, events, usesPixels);
  if (!showsMore) return ranges.empty() ? "" : "has no ranges in its description, so " + ranges;

  const std::vector<DeviceKind> kinds = evdev::guessKinds(device, std::nullopt);
  if (kinds.empty()) return {};  // The player warns of that, unless the user has named one.
  return std::string(device.isInferred ? "has no description" : "has only part of a description") +
         ": from its events its kind is guessed as " + std::string(toString(kinds.front())) +
         (ranges.empty() ? "" : ", and " + ranges);
}

}  // namespace inputbus::recording
