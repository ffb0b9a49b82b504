#include "tests/input/support/devices.h"

namespace inputbus::test {
namespace {

template <typename Item>
void append(std::vector<Item>& items, const std::vector<Item>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

DeviceSpec slots(evdev::AxisRange x, evdev::AxisRange y) {
  return {.keys = {BTN_TOUCH},
          .axes = {{ABS_X, x},
                   {ABS_Y, y},
                   {ABS_MT_SLOT, {0, 59}},
                   {ABS_MT_POSITION_X, x},
                   {ABS_MT_POSITION_Y, y},
                   {ABS_MT_TRACKING_ID, {0, 65535}},
                   {ABS_MT_PRESSURE, {0, 200}}}};
}

}  // namespace

DeviceSpec DeviceSpec::with(const DeviceSpec& more) const {
  DeviceSpec both = *this;
  append(both.properties, more.properties);
  append(both.keys, more.keys);
  append(both.relativeAxes, more.relativeAxes);
  append(both.axes, more.axes);
  append(both.switches, more.switches);
  return both;
}

evdev::Description DeviceSpec::describe() const {
  evdev::Description device;
  device.name = name;
  for (const int property : properties) device.declareProperty(property);
  for (const int code : keys) device.declare(EV_KEY, code);
  for (const int code : relativeAxes) device.declare(EV_REL, code);
  for (const int code : switches) device.declare(EV_SW, code);
  for (const auto& [code, range] : axes) device.declareAxis(code, range);
  return device;
}

DeviceSpec touchscreen() {
  return DeviceSpec{.name = "Test Panel", .properties = {INPUT_PROP_DIRECT}}.with(
      slots({0, 1919}, {0, 1079}));
}

DeviceSpec anonymousTouchscreen() {
  return {
      .name = "Test Old Panel",
      .keys = {BTN_TOUCH},
      .axes = {
          {ABS_MT_TOUCH_MAJOR, {0, 255}}, {ABS_MT_POSITION_X, {0, 1919}}, {ABS_MT_POSITION_Y, {0, 1079}}}};
}

DeviceSpec singleTouchscreen() {
  return {.name = "Test Resistive Panel",
          .keys = {BTN_TOUCH},
          .axes = {{ABS_X, {100, 1099}}, {ABS_Y, {-50, 449}}}};
}

DeviceSpec pen() {
  return {.name = "Test Pen",
          .keys = {BTN_TOOL_PEN, BTN_TOUCH, BTN_STYLUS},
          .axes = {{ABS_X, {0, 9999}}, {ABS_Y, {0, 9999}}, {ABS_PRESSURE, {0, 1000}}}};
}

DeviceSpec touchpad() {
  return DeviceSpec{.name = "Test Touchpad",
                    .properties = {INPUT_PROP_POINTER},
                    .keys = {BTN_LEFT, BTN_TOOL_FINGER, BTN_TOOL_DOUBLETAP, BTN_TOOL_TRIPLETAP}}
      .with(slots({0, 2000, 20}, {0, 1200, 20}));
}

DeviceSpec mouse() {
  return {.name = "Test Mouse",
          .keys = {BTN_LEFT, BTN_RIGHT, BTN_MIDDLE, BTN_SIDE, BTN_TASK},
          .relativeAxes = {REL_X, REL_Y, REL_WHEEL, REL_HWHEEL}};
}

DeviceSpec absoluteMouse() {
  return {.name = "Test Tablet", .keys = {BTN_LEFT}, .axes = {{ABS_X, {0, 4095}}, {ABS_Y, {0, 4095}}}};
}

DeviceSpec keyboard() {
  DeviceSpec device = {.name = "Test Keyboard", .keys = {KEY_FN}};
  for (int code = KEY_ESC; code <= KEY_F12; ++code) device.keys.push_back(code);
  return device;
}

DeviceSpec gamepad() {
  constexpr evdev::AxisRange kStick = {-32768, 32767};
  return {.name = "Test Gamepad",
          .keys = {BTN_SOUTH, BTN_EAST, BTN_START, BTN_TRIGGER_HAPPY1},
          .axes = {{ABS_X, kStick},
                   {ABS_Y, kStick},
                   {ABS_Z, {0, 255}},
                   {ABS_RX, kStick},
                   {ABS_RY, kStick},
                   {ABS_RZ, {0, 255}},
                   {ABS_HAT0X, {-1, 1}},
                   {ABS_HAT0Y, {-1, 1}}}};
}

DeviceSpec accelerometer() {
  constexpr evdev::AxisRange kRange = {-1024, 1024, 256};
  return {.name = "Test Accelerometer",
          .properties = {INPUT_PROP_ACCELEROMETER},
          .axes = {{ABS_X, kRange}, {ABS_Y, kRange}, {ABS_Z, kRange}}};
}

DeviceSpec lid() { return {.name = "Test Lid", .switches = {SW_LID, SW_TABLET_MODE}}; }

}  // namespace inputbus::test
