#include "input/evdev/guess.h"

#include <algorithm>
#include <initializer_list>

namespace inputbus::evdev {
namespace {

bool hasKeyOf(const Description& device, KeyClass wanted) {
  for (int code = 0; code < KEY_CNT; ++code) {
    if (device.keys[code] && classifyKey(code) == wanted) return true;
  }
  return false;
}

template <typename Bits>
bool hasAny(const Bits& bits, std::initializer_list<int> codes) {
  return std::ranges::any_of(codes, [&](int code) { return bits[code]; });
}

bool hasMouseParts(const Description& device) {
  return hasKeyOf(device, KeyClass::MouseButton) ||
         hasAny(device.relativeAxes,
                {REL_X, REL_Y, REL_WHEEL, REL_HWHEEL, REL_WHEEL_HI_RES, REL_HWHEEL_HI_RES});
}

std::optional<DeviceKind> guessMainKind(const Description& device) {
  if (device.properties[INPUT_PROP_ACCELEROMETER]) return DeviceKind::Accelerometer;

  const bool direct = device.properties[INPUT_PROP_DIRECT];
  const bool padButtons = hasKeyOf(device, KeyClass::ControllerButton);
  const bool multiTouch = device.isMultiTouch();
  const bool touchAxes =
      multiTouch || (device.hasPosition() && hasAny(device.keys, {BTN_TOUCH, BTN_TOOL_FINGER}));

  // A panel that also takes a pen is still a touchscreen. The buttons of a large joystick run on into the
  // pen's codes, but it has no pressure.
  if (hasAny(device.keys, {BTN_TOOL_PEN, BTN_STYLUS}) && device.hasPosition() && !multiTouch &&
      (!padButtons || direct || device.axes[ABS_PRESSURE])) {
    return DeviceKind::Pen;
  }
  if (direct && (multiTouch || device.hasPosition())) return DeviceKind::Touchscreen;
  if (padButtons && device.axes[ABS_X]) return DeviceKind::Controller;
  if (device.hasMotion()) return DeviceKind::Mouse;
  if (touchAxes) {
    const bool pad =
        device.keys[BTN_TOOL_FINGER] || hasAny(device.properties, {INPUT_PROP_POINTER, INPUT_PROP_BUTTONPAD});
    return pad ? DeviceKind::Touchpad : DeviceKind::Touchscreen;
  }
  if (device.hasPosition() && device.keys[BTN_LEFT]) return DeviceKind::Mouse;
  if (device.keys[KEY_Q] && device.keys[KEY_SPACE]) return DeviceKind::Keyboard;
  if (padButtons ||
      hasAny(device.axes, {ABS_HAT0X, ABS_HAT0Y, ABS_THROTTLE, ABS_RUDDER, ABS_GAS, ABS_BRAKE})) {
    return DeviceKind::Controller;
  }
  if (hasKeyOf(device, KeyClass::Key)) return DeviceKind::Keyboard;
  if (hasMouseParts(device)) return DeviceKind::Mouse;
  return std::nullopt;
}

}  // namespace

std::vector<DeviceKind> guessKinds(const Description& device, std::optional<DeviceKind> treatAs) {
  const std::optional<DeviceKind> main = treatAs ? treatAs : guessMainKind(device);
  if (!main) return {};

  std::vector<DeviceKind> kinds = {*main};
  const auto addIf = [&](bool present, DeviceKind kind) {
    if (present && kind != *main) kinds.push_back(kind);
  };
  addIf(hasKeyOf(device, KeyClass::Key), DeviceKind::Keyboard);
  if (treatAs) return kinds;

  // The BTN_LEFT of a panel or a tablet only repeats its touches.
  const bool buttonBox = main == DeviceKind::Keyboard || main == DeviceKind::Controller;
  addIf(buttonBox ? hasMouseParts(device) : main == DeviceKind::Pen && device.hasMotion(), DeviceKind::Mouse);
  addIf(hasKeyOf(device, KeyClass::ControllerButton), DeviceKind::Controller);
  return kinds;
}

}  // namespace inputbus::evdev
