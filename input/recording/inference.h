#pragma once

#include <span>
#include <string>
#include <string_view>

#include "input/evdev/description.h"

namespace inputbus::recording {

inline constexpr std::string_view kUnnamedDevice = "unnamed device";

// One device's events, with their syncs.
using Events = std::span<const evdev::InputEvent>;

// Whether it has a position but no range for it.
bool lacksRanges(const evdev::Description& device);

// Fills in what a description leaves out from the device's events. Returns what it guessed, as words that
// follow the device's name, or nothing. `usesPixels` is for a platform whose panels mostly do.
std::string completeDescription(evdev::Description& device, Events events, bool usesPixels);

}  // namespace inputbus::recording
