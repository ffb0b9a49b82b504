#include "input/evdev/single_touch.h"

#include <algorithm>
#include <climits>

namespace inputbus::evdev {
namespace {

int rescale(int value, const AxisRange& from, const AxisRange& to) {
  if (!from.isKnown() || !to.isKnown()) return value;
  const double scaled = to.minimum + (static_cast<double>(value) - from.minimum) * to.span() / from.span();
  return static_cast<int>(std::clamp<double>(scaled, INT_MIN, INT_MAX));
}

}  // namespace

Slot SingleTouch::read(Frame frame, const DeviceState& state) {
  for (const InputEvent& event : frame) {
    _sendsPositions |= event.is(EV_ABS, ABS_X) || event.is(EV_ABS, ABS_Y);
    _sendsSpareAxes |= event.is(EV_ABS, ABS_RX);
  }
  // A panel that describes itself twice over has its second X and Y moved up to the next free codes by the
  // kernel, and may use only those.
  const bool usesSpareAxes =
      _sendsSpareAxes && !_sendsPositions && _device.ranges[ABS_Z].isKnown() && !_device.axes[ABS_RY];
  const auto readAxis = [&](int code, const AxisRange& range) {
    return rescale(state.axes[code], _device.ranges[code], range);
  };
  return {isTipDown(state) ? 0 : -1, readAxis(usesSpareAxes ? ABS_Z : ABS_X, _device.rangeX()),
          readAxis(usesSpareAxes ? ABS_RX : ABS_Y, _device.rangeY()),
          readAxis(ABS_PRESSURE, _device.rangePressure())};
}

bool SingleTouch::isTipDown(const DeviceState& state) const {
  if (_device.keys[BTN_TOUCH]) return state.keys[BTN_TOUCH];
  if (_device.keys[BTN_LEFT]) return state.keys[BTN_LEFT];
  return !_device.isInferred && state.axes[ABS_PRESSURE] > std::max(_device.ranges[ABS_PRESSURE].minimum, 0);
}

}  // namespace inputbus::evdev
