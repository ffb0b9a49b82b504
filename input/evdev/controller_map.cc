#include "input/evdev/controller_map.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "input/hat_button.h"
#include "inputbus/core/events/controller.h"

namespace inputbus::evdev {
namespace {

constexpr std::array<std::pair<int, int>, 17> kButtons = {{
    {BTN_SOUTH, Controller::BUTTON_A},
    {BTN_EAST, Controller::BUTTON_B},
    {BTN_C, Controller::BUTTON_C},
    {BTN_WEST, Controller::BUTTON_X},
    {BTN_NORTH, Controller::BUTTON_Y},
    {BTN_Z, Controller::BUTTON_Z},
    {BTN_TL, Controller::BUTTON_LEFT_SHOULDER},
    {BTN_TR, Controller::BUTTON_RIGHT_SHOULDER},
    {BTN_SELECT, Controller::BUTTON_SELECT},
    {BTN_START, Controller::BUTTON_START},
    {BTN_MODE, Controller::BUTTON_PAUSE},
    {BTN_THUMBL, Controller::BUTTON_LEFT_THUMBSTICK},
    {BTN_THUMBR, Controller::BUTTON_RIGHT_THUMBSTICK},
    {BTN_DPAD_UP, Controller::BUTTON_DPAD_UP},
    {BTN_DPAD_DOWN, Controller::BUTTON_DPAD_DOWN},
    {BTN_DPAD_LEFT, Controller::BUTTON_DPAD_LEFT},
    {BTN_DPAD_RIGHT, Controller::BUTTON_DPAD_RIGHT},
}};

// The xpad driver goes by the labels, and BTN_X is the code of BTN_NORTH. It also has codes of its own for
// the D-pad.
constexpr std::array<std::pair<int, int>, 6> kXpadButtons = {{
    {BTN_X, Controller::BUTTON_X},
    {BTN_Y, Controller::BUTTON_Y},
    {BTN_TRIGGER_HAPPY1, Controller::BUTTON_DPAD_LEFT},
    {BTN_TRIGGER_HAPPY2, Controller::BUTTON_DPAD_RIGHT},
    {BTN_TRIGGER_HAPPY3, Controller::BUTTON_DPAD_UP},
    {BTN_TRIGGER_HAPPY4, Controller::BUTTON_DPAD_DOWN},
}};

constexpr int kMicrosoft = 0x045e;
constexpr int kSony = 0x054c;
constexpr int kNintendo = 0x057e;

// For a recording that gives no ranges.
constexpr AxisRange kUsualStick = {-32768, 32767};
constexpr AxisRange kUsualTrigger = {0, 255};

// A recording does not name the driver, and xpad serves dozens of vendors. But it gives all the same axes.
bool isXpad(const Description& device) {
  const int vendor = device.identity.vendor;
  if (vendor == kSony || vendor == kNintendo) return false;
  if (device.isNamed({"xbox", "x-box"}) || vendor == kMicrosoft) return true;
  const auto spans = [&](int code, int minimum, int maximum) {
    return device.ranges[code].minimum == minimum && device.ranges[code].maximum == maximum;
  };
  return device.busType == BUS_USB && hasAll(device.keys, {BTN_X, BTN_Y, BTN_SELECT, BTN_THUMBL}) &&
         !device.keys[BTN_TL2] && spans(ABS_X, -32768, 32767) && spans(ABS_RX, -32768, 32767) &&
         (spans(ABS_Z, 0, 255) || spans(ABS_Z, 0, 1023));
}

bool restsAt(const Description& device, const DeviceState& state, int code, double fraction) {
  constexpr double kSlack = 0.15;
  const AxisRange& range = device.ranges[code];
  return range.isKnown() && std::abs(range.fraction(state.axes[code]) - fraction) <= kSlack;
}

// A stick rests at its centre, and a trigger at its minimum.
bool showsStickOnZ(const Description& device, const DeviceState& state) {
  return restsAt(device, state, ABS_Z, 0.5) && restsAt(device, state, ABS_RZ, 0.5) &&
         restsAt(device, state, ABS_RX, 0) && restsAt(device, state, ABS_RY, 0);
}

// Most ranges have an even number of values, so each side is scaled by itself: the rest position is exactly
// 0.
double scaleAboutCentre(const AxisRange& range, int value) {
  const double centre = std::ceil(range.minimum + range.span() / 2);
  const double offset = value - centre;
  const double reach = offset < 0 ? centre - range.minimum : range.maximum - centre;
  if (reach == 0) return 1;  // The upper of only two positions.
  return std::clamp(offset / reach, -1.0, 1.0);
}

}  // namespace

ControllerMap::ControllerMap(const Description& device)
    : _device(device),
      _isXpad(isXpad(device)),
      _restsWithStickOnZ(showsStickOnZ(device, device.state)),
      _awaitsRestValues(device.state.axes == decltype(device.state.axes){}) {}

// Until a device's first report, the kernel has 0 for every axis. That report then gives them all.
void ControllerMap::observe(const DeviceState& state, const AxisSet& moved) {
  if (!hasAny(moved, {ABS_Z, ABS_RX, ABS_RY, ABS_RZ}) || !std::exchange(_awaitsRestValues, false)) return;
  _restsWithStickOnZ |= restsAt(_device, state, ABS_X, 0.5) && showsStickOnZ(_device, state);
}

int ControllerMap::mapButton(int code) const {
  const auto* own = std::ranges::find(kXpadButtons, code, &std::pair<int, int>::first);
  if (own != kXpadButtons.end() && _isXpad) return own->second;
  const auto* named = std::ranges::find(kButtons, code, &std::pair<int, int>::first);
  return named == kButtons.end() ? code : named->second;
}

// Of the pairs RX and RY, and Z and RZ, one is the right stick and the other the triggers.
int ControllerMap::nameAxis(int code) const {
  const bool hasRx = hasAll(_device.axes, {ABS_RX, ABS_RY});
  const bool stickIsZ = hasRx ? _restsWithStickOnZ : hasAll(_device.axes, {ABS_Z, ABS_RZ});
  if (code == ABS_X) return Controller::JOYSTICK_LEFT_X;
  if (code == ABS_Y) return Controller::JOYSTICK_LEFT_Y;
  if (code == (stickIsZ ? ABS_Z : ABS_RX)) return Controller::JOYSTICK_RIGHT_X;
  if (code == (stickIsZ ? ABS_RZ : ABS_RY)) return Controller::JOYSTICK_RIGHT_Y;
  if (code == ABS_BRAKE || (hasRx && code == (stickIsZ ? ABS_RX : ABS_Z)))
    return Controller::AXIS_LEFT_TRIGGER;
  if (code == ABS_GAS || (hasRx && code == (stickIsZ ? ABS_RY : ABS_RZ)))
    return Controller::AXIS_RIGHT_TRIGGER;
  if (code == ABS_HAT2Y && isPressureAxis(code)) return Controller::AXIS_LEFT_TRIGGER;
  if (code == ABS_HAT2X && isPressureAxis(code)) return Controller::AXIS_RIGHT_TRIGGER;
  return Controller::kOtherAxis + code;
}

// A gamepad has its analogue shoulders on the second hat's codes, and its triggers on the third's.
bool ControllerMap::isPressureAxis(int code) const {
  const AxisRange& range = _device.ranges[code];
  if (!range.isKnown()) return code == ABS_HAT2X || code == ABS_HAT2Y;
  return code >= ABS_HAT1X && code <= ABS_HAT2Y && range.minimum == 0 && range.maximum != 2;
}

RawControllerAxis ControllerMap::mapAxis(int code, int value) const {
  const int name = nameAxis(code);
  const AxisRange& range = _device.ranges[code];
  if (name == Controller::AXIS_LEFT_TRIGGER || name == Controller::AXIS_RIGHT_TRIGGER ||
      code == ABS_THROTTLE || isPressureAxis(code)) {
    return {name, static_cast<float>((range.isKnown() ? range : kUsualTrigger).fraction(value))};
  }
  return {name, static_cast<float>(scaleAboutCentre(range.isKnown() ? range : kUsualStick, value))};
}

std::optional<int> ControllerMap::findTrigger(int button) const {
  if (button != BTN_TL2 && button != BTN_TR2) return std::nullopt;
  const int trigger = button == BTN_TL2 ? Controller::AXIS_LEFT_TRIGGER : Controller::AXIS_RIGHT_TRIGGER;
  // A pad with no driver of its own has its buttons numbered in a row, so these two may be any others.
  const bool isNumbered = !_device.isInferred && hasAll(_device.keys, {BTN_C, BTN_Z});
  return isNumbered && hasAxisFor(trigger) ? std::nullopt : std::optional(trigger);
}

bool ControllerMap::hasAxisFor(int trigger) const {
  for (int code = 0; code <= ABS_HAT2Y; ++code) {
    if (_device.axes[code] && nameAxis(code) == trigger) return true;
  }
  return false;
}

bool ControllerMap::isHat(int code) const {
  return code >= ABS_HAT0X && code <= ABS_HAT3Y && _device.ranges[code].span() <= 2 && !isPressureAxis(code);
}

int ControllerMap::mapHat(int code, int value) const {
  const AxisRange& range = _device.ranges[code];
  const double centre = range.span() == 2 ? range.minimum + 1.0 : 0.0;
  if (value == centre) return 0;
  const int hat = (code - ABS_HAT0X) / 2;
  const bool horizontal = (code - ABS_HAT0X) % 2 == 0;
  const int direction = (horizontal ? 2 : 0) + (value > centre ? 1 : 0);
  return detail::hatButton(hat, direction);
}

}  // namespace inputbus::evdev
