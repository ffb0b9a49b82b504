#pragma once

#include <optional>

#include "input/evdev/contact_tracker.h"
#include "input/evdev/description.h"
#include "inputbus/input/raw_input.h"

namespace inputbus::evdev {

// Turns the fingers on a touchpad into cursor motion (one finger) and scrolling (two).
class Touchpad {
 public:
  static constexpr double kPixelsPerMillimetre = 10;
  static constexpr double kMillimetresPerDetent = 4;
  static constexpr double kUsualWidth = 100;  // In millimetres, for a pad that states no resolution.

  // Call it for every frame.
  std::optional<RawInput> follow(const Description& device, const DeviceState& state,
                                 const ContactTracker& tracker);

 private:
  std::size_t _fingers = 0;
};

}  // namespace inputbus::evdev
