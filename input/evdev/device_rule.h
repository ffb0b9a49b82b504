#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "inputbus/core/events/device.h"

namespace inputbus {

// Which devices a rule is for. All that is set must fit, so an empty one fits every device.
struct DeviceMatch {
  // The whole name, or a shell pattern such as "*Scanner*".
  std::optional<std::string> name;

  std::optional<std::uint16_t> vendor;
  std::optional<std::uint16_t> product;

  // The whole port or a pattern. The last slash and what follows it may be left out.
  std::optional<std::string> port;

  // A live device's node, or a link to it. It fits no device of a recording.
  std::optional<std::string> path;

  // One of the kinds that the device is guessed to be.
  std::optional<DeviceKind> kind;
};

// Settings for some devices. Of a list of rules only the first that matches applies, and what it leaves unset
// comes from the source's own options. InputOptions and EvdevOptions say what each setting means.
struct DeviceRule {
  DeviceMatch match;

  std::optional<DeviceKind> treatAs;
  std::optional<int> rotation;
  std::optional<std::array<float, 6>> calibration;
  std::optional<std::string> layout;
  std::optional<std::string> xkbOptions;
  std::optional<std::string> role;
  std::optional<bool> mouseAsFinger;
  std::optional<bool> isPrivate;
  std::optional<bool> showKeys;
  std::optional<bool> grab;

  // The device is neither read nor grabbed.
  bool ignore = false;

  // For messages, such as "kiosk.yaml:12".
  std::string origin;
};

}  // namespace inputbus
