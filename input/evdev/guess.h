#pragma once

#include <optional>
#include <vector>

#include "input/evdev/description.h"
#include "inputbus/core/events/device.h"

namespace inputbus::evdev {

// What a device is taken for, the main kind first; nothing for a light sensor, say. `treatAs` replaces every
// kind but the keyboard and the switch.
std::vector<DeviceKind> guessKinds(const Description& device, std::optional<DeviceKind> treatAs = {});

}  // namespace inputbus::evdev
