#pragma once

#include "input/evdev/description.h"

namespace inputbus::evdev {

// Reads the one contact that the plain axes describe, in the units of Description::rangeX() and its kin.
class SingleTouch {
 public:
  // `device` must outlive it.
  explicit SingleTouch(const Description& device) : _device(device) {}

  // `state` already includes the frame. The slot is in use while the tip is down.
  Slot read(Frame frame, const DeviceState& state);

  bool isTipDown(const DeviceState& state) const;
  bool sendsPositions() const { return _sendsPositions; }

 private:
  const Description& _device;
  bool _sendsPositions = false;
  bool _sendsSpareAxes = false;
};

}  // namespace inputbus::evdev
