#include "input/evdev/guess.h"

namespace inputbus::evdev {
namespace {

bool hasMouseParts(const Description& device) {
  return device.hasKeyOf(KeyClass::MouseButton) ||
         hasAny(device.relativeAxes,
                {REL_X, REL_Y, REL_WHEEL, REL_HWHEEL, REL_WHEEL_HI_RES, REL_HWHEEL_HI_RES, REL_DIAL});
}

bool isNamedAsJoystick(const Description& device) {
  return device.isNamed({"stick", "gamepad", "joypad", "pedal", "throttle", "rudder"});
}

// Older drivers of sensors set no property. They differ from a mouse or a joystick in having no buttons.
bool mayBeSensor(const Description& device) {
  return device.keys.none() && !device.isMultiTouch() && !device.properties[INPUT_PROP_DIRECT] &&
         !device.properties[INPUT_PROP_POINTER] && !device.isNamed({"mouse", "touch"});
}

bool isNamedAsOtherSensor(const Description& device) {
  return device.isNamed({"gyro", "compass", "magnet", "orientation", "proximity", "light_sensor",
                         "light sensor", "lightsensor"});
}

bool isAccelerometer(const Description& device) {
  if (device.properties[INPUT_PROP_ACCELEROMETER]) return true;
  const bool hasThreeAxes = hasAll(device.axes, {ABS_X, ABS_Y, ABS_Z});
  if (device.isNamed({"accel", "gsensor", "g-sensor", "motion sensor", " imu"})) {
    if (mayBeSensor(device)) {
      return hasAny(device.axes, {ABS_X, ABS_Z, ABS_RX}) || hasAny(device.relativeAxes, {REL_X, REL_Z});
    }
    // Some report a knock or a fall as a key.
    return hasThreeAxes && !device.isMultiTouch() && !device.hasKeyOf(KeyClass::ControllerButton) &&
           !device.hasKeyOf(KeyClass::MouseButton);
  }
  if (!mayBeSensor(device) || isNamedAsJoystick(device) || isNamedAsOtherSensor(device)) return false;
  if (hasThreeAxes)
    return device.ranges[ABS_Z].minimum < 0 &&
           !hasAny(device.axes, {ABS_RX, ABS_RY, ABS_RZ, ABS_HAT0X, ABS_THROTTLE});
  return hasAll(device.relativeAxes, {REL_X, REL_Y, REL_Z}) &&
         !hasAny(device.relativeAxes, {REL_RX, REL_WHEEL});
}

// Sticks, and at most the buttons that are numbered from BTN_0.
bool isBareJoystick(const Description& device) {
  std::bitset<KEY_CNT> otherKeys = device.keys;
  for (int code = BTN_0; code <= BTN_9; ++code) otherKeys.reset(code);
  if (otherKeys.any() || hasMouseParts(device)) return false;
  if (hasAll(device.axes, {ABS_RX, ABS_RY})) return true;
  if (isNamedAsJoystick(device))
    return hasAny(device.axes, {ABS_X, ABS_Y, ABS_Z, ABS_RX, ABS_RY, ABS_RZ, ABS_WHEEL});
  // The events of a panel may have X and Y before they have BTN_TOUCH.
  return !device.isInferred && (device.hasPosition() || hasAll(device.axes, {ABS_Z, ABS_RZ}));
}

std::optional<DeviceKind> guessMainKind(const Description& device) {
  if (isAccelerometer(device)) return DeviceKind::Accelerometer;
  if (mayBeSensor(device) && !isNamedAsJoystick(device) &&
      (isNamedAsOtherSensor(device) || (device.isNamed({"sensor"}) && !device.hasMotion()))) {
    return std::nullopt;
  }

  const bool direct = device.properties[INPUT_PROP_DIRECT];
  const bool padButtons = device.hasKeyOf(KeyClass::ControllerButton);
  const bool multiTouch = device.isMultiTouch();
  const bool showsTouch = hasAny(device.keys, {BTN_TOUCH, BTN_TOOL_FINGER}) ||
                          (device.keys.none() && device.axes[ABS_PRESSURE] && !device.isInferred);
  const bool touchAxes = multiTouch || (device.hasPosition() && showsTouch);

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
  if (padButtons || isBareJoystick(device) ||
      hasAny(device.axes, {ABS_HAT0X, ABS_HAT0Y, ABS_THROTTLE, ABS_RUDDER, ABS_GAS, ABS_BRAKE})) {
    return DeviceKind::Controller;
  }
  if (device.hasKeyOf(KeyClass::Key)) return DeviceKind::Keyboard;
  if (hasMouseParts(device)) return DeviceKind::Mouse;
  return std::nullopt;
}

}  // namespace

std::vector<DeviceKind> guessKinds(const Description& device, std::optional<DeviceKind> treatAs) {
  const std::optional<DeviceKind> main = treatAs ? treatAs : guessMainKind(device);
  if (!main) return device.switches.any() ? std::vector{DeviceKind::Switch} : std::vector<DeviceKind>();

  std::vector<DeviceKind> kinds = {*main};
  const auto addIf = [&](bool present, DeviceKind kind) {
    if (present && kind != *main) kinds.push_back(kind);
  };
  addIf(device.hasKeyOf(KeyClass::Key), DeviceKind::Keyboard);
  if (!treatAs) {
    // The BTN_LEFT of a panel or a tablet only repeats its touches.
    const bool buttonBox = main == DeviceKind::Keyboard || main == DeviceKind::Controller;
    addIf(buttonBox ? hasMouseParts(device) : main == DeviceKind::Pen && device.hasMotion(),
          DeviceKind::Mouse);
    addIf(device.hasKeyOf(KeyClass::ControllerButton), DeviceKind::Controller);
  }
  addIf(device.switches.any(), DeviceKind::Switch);
  return kinds;
}

}  // namespace inputbus::evdev
