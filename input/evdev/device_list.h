#pragma once

#include <string>
#include <system_error>
#include <vector>

#include "inputbus/core/events/device.h"

namespace inputbus {

inline constexpr const char* kEvdevDirectory = "/dev/input";

struct EvdevDeviceInfo {
  std::string path;

  // The device's own bytes, so escape it for a terminal. Known, from sysfs, even if it cannot be opened.
  std::string name;

  // What it is taken for, the main kind first. Empty for a switch, say, or if it cannot be opened.
  std::vector<DeviceKind> kinds;

  // Why it cannot be opened. std::errc::permission_denied usually means: join the `input` group.
  std::error_code error;
};

// The event nodes of `directory`, by number; none if it is missing. Safe on any thread.
std::vector<EvdevDeviceInfo> listEvdevDevices(const std::string& directory = kEvdevDirectory);

}  // namespace inputbus
