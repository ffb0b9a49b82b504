#pragma once

#include <string>
#include <utility>
#include <vector>

#include "input/evdev/description.h"

// The devices of the tests, described once: the decoder's tests and the kernel's use the same ones.
namespace inputbus::test {

struct DeviceSpec {
  std::string name;
  std::vector<int> properties;
  std::vector<int> keys;
  std::vector<int> relativeAxes;
  std::vector<std::pair<int, evdev::AxisRange>> axes;
  std::vector<int> switches;

  // A copy that also has what `more` has.
  DeviceSpec with(const DeviceSpec& more) const;
  evdev::Description describe() const;
};

DeviceSpec touchscreen();           // Protocol B, 60 slots, 1920 by 1080 units, pressure to 200.
DeviceSpec anonymousTouchscreen();  // Protocol A, with no properties.
DeviceSpec singleTouchscreen();     // From 100,-50 to 1099,449, with no properties.
DeviceSpec pen();                   // Pressure to 1000.
DeviceSpec touchpad();              // 20 units to a millimetre.
DeviceSpec mouse();
DeviceSpec absoluteMouse();
DeviceSpec keyboard();
DeviceSpec gamepad();
DeviceSpec accelerometer();  // 256 units to a g.
DeviceSpec lid();            // With SW_TABLET_MODE too.

using Events = std::vector<evdev::InputEvent>;

constexpr evdev::InputEvent key(std::uint16_t code, int value) { return {EV_KEY, code, value}; }
constexpr evdev::InputEvent rel(std::uint16_t code, int value) { return {EV_REL, code, value}; }
constexpr evdev::InputEvent axis(std::uint16_t code, int value) { return {EV_ABS, code, value}; }
constexpr evdev::InputEvent slot(int value) { return axis(ABS_MT_SLOT, value); }
constexpr evdev::InputEvent id(int value) { return axis(ABS_MT_TRACKING_ID, value); }
constexpr evdev::InputEvent atX(int value) { return axis(ABS_MT_POSITION_X, value); }
constexpr evdev::InputEvent atY(int value) { return axis(ABS_MT_POSITION_Y, value); }
constexpr evdev::InputEvent pressure(int value) { return axis(ABS_MT_PRESSURE, value); }
constexpr evdev::InputEvent tool(int value) { return axis(ABS_MT_TOOL_TYPE, value); }
constexpr evdev::InputEvent flip(std::uint16_t code, int value) { return {EV_SW, code, value}; }
inline constexpr evdev::InputEvent kEndOfPacket = {EV_SYN, SYN_MT_REPORT, 0};

}  // namespace inputbus::test
