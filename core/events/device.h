#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace inputbus {

using Timestamp = std::chrono::steady_clock::time_point;

enum class DeviceKind { Touchscreen, Pen, Touchpad, Mouse, Keyboard, Controller, Accelerometer };

// The name on the command line and in JSON, such as "touchscreen".
std::string_view toString(DeviceKind kind);
std::optional<DeviceKind> parseDeviceKind(std::string_view name);

// The producer that input events come from. Never changes once made.
struct Device {
  int id = 0;  // From 1, and never used twice by one bus.
  std::string name;
  std::vector<DeviceKind> kinds;  // Empty unless the producer said what it is.
  bool isPrivate = false;         // These two are its InputOptions.
  bool showsKeys = false;
};

}  // namespace inputbus
