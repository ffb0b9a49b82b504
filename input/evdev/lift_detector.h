#pragma once

#include <span>

#include "input/evdev/description.h"

namespace inputbus::evdev {

// Tells which contacts are off the surface although they keep their tracking IDs: those that hover, and those
// that a panel lifts by their pressure and BTN_TOUCH. Sound panels send pressure 0 in mid-stroke, and others
// never send BTN_TOUCH or pressure at all, so each sign counts only once the panel has shown that it uses it.
class LiftDetector {
 public:
  // What it remembers of one tracking ID.
  struct Memory {
    bool isLifted = false;
    bool hadPressure = false;
  };

  // `device` must outlive it.
  explicit LiftDetector(const Description& device);

  // For a slot that is in use when the device is opened.
  Memory recallAtOpen(const Slot& slot) const;

  // Call it once for each frame, then isOffSurface() once for each slot in use.
  void beginFrame(const DeviceState& state, std::span<const Slot> slots);
  bool isOffSurface(const Slot& slot, Memory& memory);

  // BTN_TOUCH says nothing until it is next pressed.
  void forgetButton() { _usesButton = _isButtonDown = false; }

 private:
  bool isLiftedWithoutPressure(const Memory& memory) const;

  const Description& _device;
  bool _usesButton;
  bool _usesPressure = false;
  bool _liftsByPressure = false;  // A contact that was lifted so has come back under the same ID.

  bool _isButtonDown;
  bool _wasButtonDown = false;
  bool _isAnyPressing = false;
  std::ptrdiff_t _count = 0;  // Of the slots in use.
  std::ptrdiff_t _countBefore = 0;
};

}  // namespace inputbus::evdev
