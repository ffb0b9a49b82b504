#pragma once

#include <optional>

#include "input/evdev/description.h"
#include "inputbus/input/raw_input.h"

namespace inputbus::evdev {

// Names Linux's buttons and axes as a Controller's, after the kernel's Documentation/input/gamepad.rst.
class ControllerMap {
 public:
  // `device` must outlive it.
  explicit ControllerMap(const Description& device);

  // Call it before mapping a frame's axes, since the first values may show which of them are a stick.
  void observe(const DeviceState& state, const AxisSet& moved);

  int mapButton(int code) const;
  RawControllerAxis mapAxis(int code, int value) const;

  // The trigger that a button is, if it is one, and whether an axis reports that trigger too.
  std::optional<int> findTrigger(int button) const;
  bool hasAxisFor(int trigger) const;

  // An axis with a hat's code and more than three positions is no hat.
  bool isHat(int code) const;

  // The button that a hat's axis holds at this value; 0 at its centre.
  int mapHat(int code, int value) const;

 private:
  int nameAxis(int code) const;
  bool isPressureAxis(int code) const;

  const Description& _device;
  bool _isXpad;
  bool _restsWithStickOnZ;  // Although it has RX and RY.
  bool _awaitsRestValues;
};

}  // namespace inputbus::evdev
