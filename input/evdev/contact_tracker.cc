#include "input/evdev/contact_tracker.h"

#include <algorithm>
#include <climits>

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

int rescale(int value, const AxisRange& from, const AxisRange& to) {
  return static_cast<int>(to.minimum + from.fraction(value) * to.span());
}

}  // namespace

ContactTracker::ContactTracker(const Description& device)
    : _device(device),
      _slots(device.state.slots),
      _unusedSlot{.x = firstPosition(device, ABS_MT_POSITION_X, ABS_X),
                  .y = firstPosition(device, ABS_MT_POSITION_Y, ABS_Y)},
      _currentSlot(device.state.axes[ABS_MT_SLOT]) {
  adapt();
  _firstPacketsAreOld = _protocolA && device.state.keys[BTN_TOUCH];
  for (const Slot& slot : _slots) _holders.push_back({.trackingId = slot.trackingId, .heldAtOpen = true});
  if (isTipDown(device.state)) _singleHolder = {.trackingId = 0, .heldAtOpen = true};
}

void ContactTracker::adapt() {
  if (!_protocolA && _device.isMultiTouch() && !_device.axes[ABS_MT_SLOT]) _protocolA.emplace(_device);
}

bool ContactTracker::apply(Frame frame, const DeviceState& state) {
  _previous.swap(_contacts);
  _contacts.clear();

  if (_protocolA) {
    _protocolA->apply(frame, _slots);
  } else if (_device.isMultiTouch()) {
    applySlots(frame);
  }
  _holders.resize(_slots.size());
  for (std::size_t index = 0; index < _slots.size(); ++index) {
    collect(_slots[index], _holders[index], _firstPacketsAreOld);
  }
  _firstPacketsAreOld &= state.keys[BTN_TOUCH] &&
                         std::ranges::all_of(_slots, [](const Slot& slot) { return slot.trackingId < 0; });

  applySingleTouch(frame, state);
  collect(_single, _singleHolder, false);
  return _contacts != _previous;
}

void ContactTracker::applySlots(Frame frame) {
  for (const InputEvent& event : frame) {
    if (event.type != EV_ABS || event.code < ABS_MT_SLOT) continue;
    if (event.code == ABS_MT_SLOT) _currentSlot = event.value;
    if (_currentSlot < 0 || _currentSlot >= kMaxSlots) continue;

    const auto index = static_cast<std::size_t>(_currentSlot);
    if (index >= _slots.size()) _slots.resize(index + 1, _unusedSlot);
    Slot& slot = _slots[index];
    if (event.code == ABS_MT_TRACKING_ID) slot.trackingId = event.value;
    if (event.code == ABS_MT_POSITION_X) slot.x = event.value;
    if (event.code == ABS_MT_POSITION_Y) slot.y = event.value;
    if (event.code == ABS_MT_PRESSURE) slot.pressure = event.value;
  }
}

void ContactTracker::applySingleTouch(Frame frame, const DeviceState& state) {
  _single = {isTipDown(state) ? 0 : -1, state.axes[ABS_X], state.axes[ABS_Y], state.axes[ABS_PRESSURE]};

  if (_device.isMultiTouch()) {
    // Here the plain axes repeat one of the slots, unless they carry a pen that has no slot.
    const bool slotsInUse =
        std::ranges::any_of(_slots, [](const Slot& slot) { return slot.trackingId >= 0; });
    if (slotsInUse) _singleHolder = {.trackingId = _single.trackingId, .heldAtOpen = true};
    if (!state.keys[BTN_TOOL_PEN] || !_device.hasPosition()) _single.trackingId = -1;
    return;
  }

  // A panel that describes itself twice over has its second X and Y moved up to the next free codes by the
  // kernel, and may use only those.
  for (const InputEvent& event : frame) {
    _sentPosition |= event.is(EV_ABS, ABS_X) || event.is(EV_ABS, ABS_Y);
    _sentSpareAxes |= event.is(EV_ABS, ABS_RX);
  }
  const auto& ranges = _device.ranges;
  if (_sentSpareAxes && !_sentPosition && ranges[ABS_Z].isKnown() && !_device.axes[ABS_RY]) {
    _single.x = rescale(state.axes[ABS_Z], ranges[ABS_Z], ranges[ABS_X]);
    _single.y = rescale(state.axes[ABS_RX], ranges[ABS_RX], ranges[ABS_Y]);
  }
}

bool ContactTracker::isTipDown(const DeviceState& state) const {
  if (_device.keys[BTN_TOUCH]) return state.keys[BTN_TOUCH];
  if (_device.keys[BTN_LEFT]) return state.keys[BTN_LEFT];
  return !_device.isInferred && state.axes[ABS_PRESSURE] > std::max(_device.ranges[ABS_PRESSURE].minimum, 0);
}

void ContactTracker::collect(const Slot& slot, Holder& holder, bool heldAtOpen) {
  if (slot.trackingId < 0) {
    holder = {};
    return;
  }
  if (slot.trackingId != holder.trackingId) {
    holder = {slot.trackingId, static_cast<int>(_nextId++ & INT_MAX), heldAtOpen};
  }
  if (!holder.heldAtOpen) _contacts.push_back({holder.id, slot.x, slot.y, slot.pressure});
}

void ContactTracker::appendCatchUp(const DeviceState& actual, std::vector<InputEvent>& events) const {
  if (_protocolA || !_device.isMultiTouch()) return;
  int index = 0;
  for (const Slot& slot : actual.slots) {
    events.insert(events.end(), {{EV_ABS, ABS_MT_SLOT, index++},
                                 {EV_ABS, ABS_MT_TRACKING_ID, slot.trackingId},
                                 {EV_ABS, ABS_MT_POSITION_X, slot.x},
                                 {EV_ABS, ABS_MT_POSITION_Y, slot.y},
                                 {EV_ABS, ABS_MT_PRESSURE, slot.pressure}});
  }
  events.push_back({EV_ABS, ABS_MT_SLOT, actual.axes[ABS_MT_SLOT]});
}

void ContactTracker::clear() {
  for (Slot& slot : _slots) slot.trackingId = -1;
  _holders.clear();
  _singleHolder = {};
  _contacts.clear();
}

}  // namespace inputbus::evdev
