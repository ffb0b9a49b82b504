#include "input/evdev/protocol_b.h"

#include <algorithm>

namespace inputbus::evdev {
namespace {

// A recording gives no values for the slots, but the plain axis repeats where the last finger was.
int firstPosition(const Description& device, int slotAxis, int plainAxis) {
  const AxisRange& slotRange = device.ranges[slotAxis];
  const AxisRange& plainRange = device.ranges[plainAxis];
  const bool alike = slotRange.minimum == plainRange.minimum && slotRange.maximum == plainRange.maximum;
  const int stated = device.state.axes[slotAxis];
  return stated == 0 && alike ? device.state.axes[plainAxis] : stated;
}

}  // namespace

ProtocolB::ProtocolB(const Description& device)
    : _device(device),
      _unusedSlot{.x = firstPosition(device, ABS_MT_POSITION_X, ABS_X),
                  .y = firstPosition(device, ABS_MT_POSITION_Y, ABS_Y)},
      _currentSlot(device.state.axes[ABS_MT_SLOT]) {}

void ProtocolB::apply(Frame frame, const DeviceState& state, std::vector<Slot>& slots) {
  const bool hasId = has(frame, EV_ABS, ABS_MT_TRACKING_ID);
  const bool isTouched = state.keys[BTN_TOUCH];
  const auto isTouch = [](const InputEvent& event) {
    return event.is(EV_KEY, BTN_TOUCH) && event.value == 1;
  };
  const bool beginsStroke =
      std::ranges::any_of(frame, isTouch) && std::ranges::none_of(slots, &Slot::isInUse);
  _sendsIds |= hasId;
  _strokeLacksIds = (_strokeLacksIds || beginsStroke) && isTouched && !hasId;

  for (const InputEvent& event : frame) {
    if (event.type != EV_ABS || event.code < ABS_MT_SLOT) continue;
    if (event.code == ABS_MT_SLOT) _currentSlot = event.value;
    if (Slot* slot = findCurrent(slots)) applyValue(event, *slot);
  }

  // A finger that lands just where the last one left sends no position.
  if (beginsStroke && _strokeLacksIds && !_sendsIds && _sendsPositions &&
      std::ranges::none_of(slots, &Slot::isInUse)) {
    if (Slot* slot = findCurrent(slots)) slot->trackingId = kUnnamed;
  }
  for (Slot& slot : slots) {
    if (slot.trackingId == kUnnamed && !isTouched && (_device.keys[BTN_TOUCH] || slot.pressure <= 0)) {
      slot.trackingId = -1;
    }
  }
}

Slot* ProtocolB::findCurrent(std::vector<Slot>& slots) const {
  if (_currentSlot < 0 || _currentSlot >= kMaxSlots) return nullptr;
  const auto index = static_cast<std::size_t>(_currentSlot);
  if (index >= slots.size()) slots.resize(index + 1, _unusedSlot);
  return &slots[index];
}

void ProtocolB::applyValue(const InputEvent& event, Slot& slot) {
  if (event.code == ABS_MT_TRACKING_ID) slot.trackingId = std::min(event.value, kUnnamed - 1);
  if (event.code == ABS_MT_POSITION_X) slot.x = event.value;
  if (event.code == ABS_MT_POSITION_Y) slot.y = event.value;
  if (event.code == ABS_MT_PRESSURE) slot.pressure = event.value;
  if (event.code == ABS_MT_DISTANCE) slot.distance = event.value;
  if (event.code == ABS_MT_TOOL_TYPE) slot.toolType = event.value;

  const bool isPosition = event.code == ABS_MT_POSITION_X || event.code == ABS_MT_POSITION_Y;
  const bool isPress = event.code == ABS_MT_PRESSURE && event.value > 0;
  _sendsPositions |= isPosition;
  const bool hasOnlyPressure =
      !_device.isInferred && !_device.keys[BTN_TOUCH] && !_device.axes[ABS_MT_TRACKING_ID];
  if (!slot.isInUse() && (_strokeLacksIds ? isPosition || isPress : hasOnlyPressure && isPress)) {
    slot.trackingId = kUnnamed;
  }
}

void ProtocolB::catchUp(const DeviceState& actual, std::vector<Slot>& slots) {
  const std::size_t count = std::min<std::size_t>(actual.slots.size(), kMaxSlots);
  if (count > slots.size()) slots.resize(count);
  for (std::size_t index = 0; index < count; ++index) {
    const bool isUnnamed = slots[index].trackingId == kUnnamed && !actual.slots[index].isInUse();
    slots[index] = actual.slots[index];
    if (isUnnamed) slots[index].trackingId = kUnnamed;  // The next frame ends it, if it has lifted.
  }
  _currentSlot = actual.axes[ABS_MT_SLOT];
}

}  // namespace inputbus::evdev
