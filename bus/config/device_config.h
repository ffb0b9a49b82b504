#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "inputbus/core/events/geometry.h"
#include "inputbus/input/evdev/device_rule.h"

namespace inputbus {

// what() is "FILE:LINE: cause", or "FILE: cause" if no one line is at fault.
class ConfigError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct DeviceConfig {
  std::optional<Size> screen;     // For Director::setFrameSize.
  std::vector<DeviceRule> rules;  // For EvdevOptions and PlayOptions.
};

// Reads the YAML file that `--config` takes. Throws ConfigError at the first mistake. Safe on any thread.
DeviceConfig loadDeviceConfig(const std::string& path);

// The same for such a file's text. `name` is for messages.
DeviceConfig parseDeviceConfig(const std::string& text, const std::string& name);

}  // namespace inputbus
