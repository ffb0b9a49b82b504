#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

#include "inputbus/core/events/device.h"
#include "inputbus/input/evdev/device_rule.h"

namespace inputbus {

inline constexpr const char* kEvdevDirectory = "/dev/input";

struct EvdevDeviceInfo {
  std::string path;

  // The device's own bytes, so escape it for a terminal. Known, from sysfs, even if it cannot be opened.
  std::string name;

  // What it is taken for, the main kind first. Empty if it is ignored, is of no kind or cannot be opened.
  std::vector<DeviceKind> kinds;

  // Why it cannot be opened. std::errc::permission_denied usually means: join the `input` group.
  std::error_code error;

  // These two are known even if it cannot be opened.
  DeviceIdentity identity;
  std::vector<std::string> links;  // udev's, such as those in /dev/input/by-id.

  // The index of the rule that it matches.
  std::optional<std::size_t> rule;

  // That of a private rule whose link is missing and might lead here. Until that is known, it is private.
  std::optional<std::size_t> privateRuleInDoubt;
};

// The event nodes of `directory`, by number; none if it is missing. Safe on any thread.
std::vector<EvdevDeviceInfo> listEvdevDevices(const std::string& directory = kEvdevDirectory,
                                              const std::vector<DeviceRule>& rules = {});

}  // namespace inputbus
