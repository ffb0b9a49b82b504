#include "input/evdev/accelerometer.h"

#include <cmath>

namespace inputbus::evdev {
namespace {

constexpr double kUsualGravitySpan = 4;  // An accelerometer that states no resolution is taken for ±2 g.
constexpr double kGravityTolerance = 0.1;

double toGravity(const AxisRange& range, double value) {
  if (range.resolution > 0) return value / range.resolution;
  return range.isKnown() ? (range.fraction(static_cast<int>(value)) - 0.5) * kUsualGravitySpan : 0;
}

}  // namespace

std::optional<RawAcceleration> Accelerometer::read(const Description& device, Frame frame,
                                                   const DeviceState& state, const AxisSet& moved) {
  // Some put their reading on the rotational axes, which are a gyroscope if there are others.
  const bool hasRelative = hasAny(device.relativeAxes, {REL_X, REL_Y, REL_Z});
  const int first = hasRelative || hasAny(device.axes, {ABS_X, ABS_Y, ABS_Z}) ? ABS_X : ABS_RX;
  Reading reading{};
  if (hasAny(moved, {first, first + 1, first + 2})) {
    for (int axis = 0; axis < 3; ++axis) reading[axis] = state.axes[first + axis];
    const AxisRange* ranges = &device.ranges[first];
    if (!ranges[0].isKnown() && ranges[0].resolution <= 0) return scaleByGravity(reading);
    return RawAcceleration{toGravity(ranges[0], reading[0]), toGravity(ranges[1], reading[1]),
                           toGravity(ranges[2], reading[2])};
  }

  // On relative axes each frame is a whole reading, from which the kernel leaves out the zeros.
  for (const InputEvent& event : frame) {
    if (event.type == EV_REL && event.code <= REL_Z) reading[event.code] = event.value;
  }
  if (reading == Reading{}) return std::nullopt;
  return scaleByGravity(reading);
}

// The first reading is taken for gravity alone. Most sensors have a power of two to a g.
RawAcceleration Accelerometer::scaleByGravity(const Reading& reading) {
  if (reading == Reading{}) return {};
  if (_unitsPerG == 0) {
    const double size = std::hypot(reading[0], reading[1], reading[2]);
    const double power = std::exp2(std::round(std::log2(size)));
    _unitsPerG = std::abs(size / power - 1) <= kGravityTolerance ? power : size;
  }
  return {reading[0] / _unitsPerG, reading[1] / _unitsPerG, reading[2] / _unitsPerG};
}

}  // namespace inputbus::evdev
