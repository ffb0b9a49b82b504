#pragma once

#include <array>
#include <optional>

#include "input/evdev/description.h"
#include "inputbus/input/raw_input.h"

namespace inputbus::evdev {

// Turns a sensor's absolute or relative axes into acceleration in g.
class Accelerometer {
 public:
  // `state` already includes the frame.
  std::optional<RawAcceleration> read(const Description& device, Frame frame, const DeviceState& state,
                                      const AxisSet& moved);

 private:
  using Reading = std::array<double, 3>;

  RawAcceleration scaleByGravity(const Reading& reading);

  double _unitsPerG = 0;  // Of a device that tells nothing of its scale. 0 before its first reading.
};

}  // namespace inputbus::evdev
