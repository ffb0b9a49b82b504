#pragma once

#include <span>
#include <string>

#include "inputbus/core/events/event.h"

namespace inputbus::cli {

// The event as one readable line, safe for a terminal: seconds since `origin`, what happened, and the device.
std::string eventLine(const Event& event, Timestamp origin);

// The key or button of a keyboard, mouse or controller event, such as "KEY_A" or "left"; or empty.
std::string controlName(const Event& event);

// Such as "keyboard, mouse".
std::string joinKinds(std::span<const DeviceKind> kinds);

// Whether it is a device that comes or goes, as against input or its loss.
bool isComingOrGoing(const Event& event);

}  // namespace inputbus::cli
