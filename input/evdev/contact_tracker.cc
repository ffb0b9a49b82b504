#include "input/evdev/contact_tracker.h"

#include <algorithm>
#include <climits>

namespace inputbus::evdev {

ContactTracker::ContactTracker(const Description& device)
    : _device(device),
      _protocolB(device),
      _singleTouch(device),
      _lifts(device),
      _firstPacketsAreOld(device.state.keys[BTN_TOUCH]),
      _slots(device.state.slots) {
  for (const Slot& slot : _slots) {
    Holder& holder = _holders.emplace_back();
    if (!slot.isInUse()) continue;
    holder = {.trackingId = slot.trackingId, .lift = _lifts.recallAtOpen(slot)};
    if (slot.distance > 0 || holder.lift.isLifted) continue;
    holder.stance = slot.toolType == MT_TOOL_PALM ? Stance::Palm : Stance::DownAtOpen;
  }
  if (_singleTouch.isTipDown(device.state)) _singleHolder.stance = Stance::DownAtOpen;
  chooseProtocol({});
}

// Drivers of protocol A may declare slots, and drivers of protocol B may end a frame with SYN_MT_REPORT.
void ContactTracker::chooseProtocol(Frame frame) {
  if (!_device.isMultiTouch()) return;
  bool hasPosition = false;
  bool hasPacket = false;
  for (const InputEvent& event : frame) {
    _selectsSlots |= event.is(EV_ABS, ABS_MT_SLOT);
    hasPosition |= event.is(EV_ABS, ABS_MT_POSITION_X) || event.is(EV_ABS, ABS_MT_POSITION_Y);
    hasPacket |= hasPosition && event.is(EV_SYN, SYN_MT_REPORT);
  }
  _sendsSlotPositions |= hasPosition;
  if (_selectsSlots) {
    _protocolA.reset();
  } else if (!_protocolA && (hasPacket || !_device.axes[ABS_MT_SLOT])) {
    _protocolA.emplace(_device);
  }
}

bool ContactTracker::apply(Frame frame, const DeviceState& state) {
  _previous.swap(_contacts);
  _contacts.clear();
  _newPalms.clear();

  chooseProtocol(frame);
  if (_protocolA) {
    _protocolA->apply(frame, state, _slots);
  } else if (_device.isMultiTouch()) {
    _protocolB.apply(frame, state, _slots);
  }
  const Slot single = _singleTouch.read(frame, state);

  _lifts.beginFrame(state, _slots);
  _holders.resize(_slots.size());
  for (std::size_t index = 0; index < _slots.size(); ++index) {
    Slot slot = _slots[index];
    if (!_sendsSlotPositions && _singleTouch.sendsPositions()) {
      slot.x = single.x;
      slot.y = single.y;
    }
    collectSlot(slot, _holders[index], state);
  }
  _firstPacketsAreOld &= state.keys[BTN_TOUCH] && std::ranges::none_of(_slots, &Slot::isInUse);

  collectSingle(single, state);
  return _contacts != _previous;
}

void ContactTracker::collectSlot(const Slot& slot, Holder& holder, const DeviceState& state) {
  const bool isSame = slot.trackingId == holder.trackingId || holder.trackingId == ProtocolB::kUnnamed;
  const bool isPalm = slot.toolType == MT_TOOL_PALM;
  if (isPalm && holder.stance == Stance::Down && (isSame || !slot.isInUse())) _newPalms.push_back(holder.id);
  if (!isSame || !slot.isInUse()) holder = {};
  if (!slot.isInUse()) return;

  holder.trackingId = slot.trackingId;
  if (_lifts.isOffSurface(slot, holder.lift)) {
    holder.stance = Stance::Off;
  } else if (isPalm) {
    holder.stance = Stance::Palm;
  } else if (holder.stance == Stance::Off) {
    // The plain axes may have shown this finger a frame before its slot did.
    const bool isKnown = _singleHolder.stance == Stance::Down && !state.keys[BTN_TOOL_PEN];
    holder.id = isKnown ? _singleHolder.id : takeNextId();
    holder.stance = _protocolA && _firstPacketsAreOld ? Stance::DownAtOpen : Stance::Down;
    if (isKnown) _singleHolder = {};
  }
  if (holder.stance == Stance::Down) _contacts.push_back({holder.id, slot.x, slot.y, slot.pressure});
}

void ContactTracker::collectSingle(const Slot& single, const DeviceState& state) {
  // Beside slots, the plain axes repeat one of them, unless they carry a pen or are all that the panel sends.
  const bool isItsOwn = !_device.isMultiTouch() || (state.keys[BTN_TOOL_PEN] && _device.hasPosition()) ||
                        (!_sendsSlotPositions && _singleTouch.sendsPositions());
  if (!single.isInUse()) {
    _singleHolder = {};
  } else if (std::ranges::any_of(_slots, &Slot::isInUse)) {
    _singleHolder.stance = Stance::DownAtOpen;
  } else if (!isItsOwn) {
    if (_singleHolder.stance == Stance::Down) _singleHolder = {};
  } else if (_singleHolder.stance == Stance::Off) {
    _singleHolder = {.stance = Stance::Down, .id = takeNextId()};
  }
  if (_singleHolder.stance == Stance::Down) {
    _contacts.push_back({_singleHolder.id, single.x, single.y, single.pressure});
  }
}

int ContactTracker::takeNextId() { return static_cast<int>(_nextId++ & INT_MAX); }

std::size_t ContactTracker::countIdleSlots() const {
  return std::ranges::count_if(_holders, [](const Holder& holder) {
    return holder.trackingId >= 0 && (holder.stance == Stance::Off || holder.stance == Stance::Palm);
  });
}

void ContactTracker::catchUp(const DeviceState& actual) {
  if (_protocolA || !_device.isMultiTouch()) return;
  _protocolB.catchUp(actual, _slots);
  _sendsSlotPositions |=
      std::ranges::any_of(actual.slots, [](const Slot& slot) { return slot.x != 0 || slot.y != 0; });
}

void ContactTracker::clear() {
  for (Slot& slot : _slots) slot.trackingId = -1;
  _holders.clear();
  _singleHolder = {};
  _contacts.clear();
  _lifts.forgetButton();
}

}  // namespace inputbus::evdev
