#include "input/evdev/lift_detector.h"

#include <algorithm>
#include <utility>

namespace inputbus::evdev {

LiftDetector::LiftDetector(const Description& device)
    : _device(device), _usesButton(device.state.keys[BTN_TOUCH]), _isButtonDown(_usesButton) {}

LiftDetector::Memory LiftDetector::recallAtOpen(const Slot& slot) const {
  return {.isLifted = _device.keys[BTN_TOUCH] && !_isButtonDown && slot.pressure <= 0 && slot.distance <= 0};
}

void LiftDetector::beginFrame(const DeviceState& state, std::span<const Slot> slots) {
  _wasButtonDown = std::exchange(_isButtonDown, state.keys[BTN_TOUCH]);
  _countBefore = std::exchange(_count, std::ranges::count_if(slots, &Slot::isInUse));
  _isAnyPressing =
      std::ranges::any_of(slots, [](const Slot& slot) { return slot.isInUse() && slot.pressure > 0; });
  _usesButton |= _isButtonDown;
  _usesPressure |= _isAnyPressing;
}

bool LiftDetector::isOffSurface(const Slot& slot, Memory& memory) {
  if (slot.distance > 0) {
    memory = {};
    return true;
  }
  if (slot.pressure > 0) {
    _liftsByPressure |= memory.isLifted && memory.hadPressure;
    memory = {.hadPressure = true};
    return false;
  }
  memory.isLifted = isLiftedWithoutPressure(memory);
  return memory.isLifted;
}

bool LiftDetector::isLiftedWithoutPressure(const Memory& memory) const {
  // BTN_TOUCH is the whole panel's, so by itself it speaks only for a lone contact.
  if (memory.isLifted) return !(_isButtonDown && !_wasButtonDown && _count == 1);
  if (!_usesButton) return memory.hadPressure && !_device.keys[BTN_TOUCH] && !_device.isInferred;
  if (!_isButtonDown) return _usesPressure || (_wasButtonDown && _count == 1 && _countBefore == 1);
  return _liftsByPressure && memory.hadPressure && _isAnyPressing;
}

}  // namespace inputbus::evdev
