#include "input/evdev/controller_map.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "input/hat_button.h"
#include "inputbus/core/events/controller.h"

namespace inputbus::evdev {
namespace {

constexpr std::array<std::pair<int, int>, 17> kButtons = {{
    {BTN_A, Controller::BUTTON_A},
    {BTN_B, Controller::BUTTON_B},
    {BTN_C, Controller::BUTTON_C},
    {BTN_X, Controller::BUTTON_X},
    {BTN_Y, Controller::BUTTON_Y},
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

// For a recording that gives no ranges.
constexpr AxisRange kUsualStick = {-32768, 32767};
constexpr AxisRange kUsualTrigger = {0, 255};

int nameAxis(const Description& device, int code) {
  // Z and RZ are the triggers of a pad whose right stick is RX and RY, and otherwise that stick.
  const bool rightStickIsRx = device.axes[ABS_RX] && device.axes[ABS_RY];
  const bool rightStickIsZ = !rightStickIsRx && device.axes[ABS_Z] && device.axes[ABS_RZ];
  if (code == ABS_X) return Controller::JOYSTICK_LEFT_X;
  if (code == ABS_Y) return Controller::JOYSTICK_LEFT_Y;
  if (code == (rightStickIsZ ? ABS_Z : ABS_RX)) return Controller::JOYSTICK_RIGHT_X;
  if (code == (rightStickIsZ ? ABS_RZ : ABS_RY)) return Controller::JOYSTICK_RIGHT_Y;
  if (code == ABS_BRAKE || (code == ABS_Z && rightStickIsRx)) return Controller::AXIS_LEFT_TRIGGER;
  if (code == ABS_GAS || (code == ABS_RZ && rightStickIsRx)) return Controller::AXIS_RIGHT_TRIGGER;
  return Controller::kOtherAxis + code;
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

int mapControllerButton(int code) {
  const auto* named = std::ranges::find(kButtons, code, &std::pair<int, int>::first);
  return named == kButtons.end() ? code : named->second;
}

RawControllerAxis mapControllerAxis(const Description& device, int code, int value) {
  const int name = nameAxis(device, code);
  const AxisRange& range = device.ranges[code];
  if (name == Controller::AXIS_LEFT_TRIGGER || name == Controller::AXIS_RIGHT_TRIGGER ||
      code == ABS_THROTTLE) {
    return {name, static_cast<float>((range.isKnown() ? range : kUsualTrigger).fraction(value))};
  }
  return {name, static_cast<float>(scaleAboutCentre(range.isKnown() ? range : kUsualStick, value))};
}

bool isHat(const Description& device, int code) {
  return code >= ABS_HAT0X && code <= ABS_HAT3Y && device.ranges[code].span() <= 2;
}

int mapHat(const Description& device, int code, int value) {
  const AxisRange& range = device.ranges[code];
  const double centre = range.span() == 2 ? range.minimum + 1.0 : 0.0;
  if (value == centre) return 0;
  const int hat = (code - ABS_HAT0X) / 2;
  const bool horizontal = (code - ABS_HAT0X) % 2 == 0;
  const int direction = (horizontal ? 2 : 0) + (value > centre ? 1 : 0);
  return detail::hatButton(hat, direction);
}

}  // namespace inputbus::evdev
