#include "input/evdev/protocol_a.h"

#include <mtdev-plumbing.h>

#include <algorithm>
#include <new>

namespace inputbus::evdev {
namespace {

// mtdev adds squared distances in an int, so a larger axis is shrunk to this size for it.
constexpr double kMatchingGrid = 4095;

// A key, a button or a switch in a frame of its own says nothing about the contacts.
bool isAboutKeysAlone(Frame frame) {
  const auto isKey = [](const InputEvent& event) {
    return event.type == EV_SW || (event.type == EV_KEY && classifyKey(event.code) != KeyClass::Digitizer);
  };
  return std::ranges::any_of(frame, isKey) && std::ranges::all_of(frame, [&](const InputEvent& event) {
           return isKey(event) || event.type == EV_MSC;
         });
}

}  // namespace

ProtocolA::ProtocolA(const Description& device)
    : _rangeX(device.rangeX()),
      _rangeY(device.rangeY()),
      _omitsRepeats(device.axes[ABS_MT_SLOT] && !device.isInferred),
      _matcher(mtdev_new(), mtdev_close_delete) {
  if (!_matcher || mtdev_init(_matcher.get()) != 0) throw std::bad_alloc();
  for (const int code : {ABS_MT_POSITION_X, ABS_MT_POSITION_Y, ABS_MT_BLOB_ID}) {
    mtdev_set_mt_event(_matcher.get(), code, 1);
  }
}

void ProtocolA::apply(Frame frame, const DeviceState& state, std::vector<Slot>& slots) {
  if (isAboutKeysAlone(frame)) return;
  readPackets(frame, state);
  if (_anonymous) {
    placeByPosition(slots);
  } else {
    placeById(slots);
  }
}

void ProtocolA::Packet::read(const InputEvent& event) {
  if (event.is(EV_ABS, ABS_MT_TRACKING_ID)) id = event.value;
  if (event.is(EV_ABS, ABS_MT_POSITION_X)) x = event.value;
  if (event.is(EV_ABS, ABS_MT_POSITION_Y)) y = event.value;
  if (event.is(EV_ABS, ABS_MT_TOUCH_MAJOR)) size = event.value;
  if (event.is(EV_ABS, ABS_MT_PRESSURE)) pressure = event.value;
  if (event.is(EV_ABS, ABS_MT_DISTANCE)) distance = event.value;
  if (event.is(EV_ABS, ABS_MT_TOOL_TYPE)) toolType = event.value;
}

void ProtocolA::readPackets(Frame frame, const DeviceState& state) {
  const bool hadOneContact = _contacts.size() == 1;
  _contacts.clear();
  Packet packet;
  const auto endPacket = [&] {
    keepIfTouching(_omitsRepeats && (packet.x || packet.y) ? _lastValues : packet);
    packet = {};
  };
  for (const InputEvent& event : frame) {
    packet.read(event);
    _lastValues.read(event);
    if (event.is(EV_SYN, SYN_MT_REPORT)) endPacket();
  }
  endPacket();  // Some drivers leave out the last SYN_MT_REPORT.

  // All of the packet of a lone finger that keeps still is a repeat.
  if (_omitsRepeats && _contacts.empty() && hadOneContact && state.keys[BTN_TOUCH])
    keepIfTouching(_lastValues);
}

void ProtocolA::keepIfTouching(const Packet& packet) {
  if (!packet.x || !packet.y || packet.id.value_or(0) < 0 || _contacts.size() == kMaxSlots) return;
  // Some devices go on reporting a lifted finger, with size 0. Others never fill the size in.
  _reportsSize |= packet.size.value_or(0) != 0;
  if (_reportsSize && packet.size == 0 && packet.pressure.value_or(0) <= 0) return;

  const int id = packet.id.value_or(0);
  _anonymous |= !packet.id || std::ranges::find(_contacts, id, &Slot::trackingId) != _contacts.end();
  _contacts.push_back({id, *packet.x, *packet.y, packet.pressure.value_or(0), packet.distance.value_or(0),
                       packet.toolType.value_or(MT_TOOL_FINGER)});
}

void ProtocolA::placeById(std::vector<Slot>& slots) const {
  for (Slot& slot : slots) {
    if (std::ranges::find(_contacts, slot.trackingId, &Slot::trackingId) == _contacts.end()) slot = {};
  }
  for (const Slot& contact : _contacts) {
    auto slot = std::ranges::find(slots, contact.trackingId, &Slot::trackingId);
    if (slot == slots.end()) slot = std::ranges::find(slots, -1, &Slot::trackingId);
    if (slot == slots.end()) slot = slots.emplace(slots.end());
    *slot = contact;
  }
}

void ProtocolA::placeByPosition(std::vector<Slot>& slots) {
  const auto put = [&](std::uint16_t type, std::uint16_t code, int value) {
    const input_event event = {.type = type, .code = code, .value = value};
    mtdev_put_event(_matcher.get(), &event);
  };
  // mtdev only says which contact is which. Its index travels as the blob ID, and finds its exact values.
  const int count = static_cast<int>(std::min(_contacts.size(), kMaxAnonymousContacts));
  for (int index = 0; index < count; ++index) {
    put(EV_ABS, ABS_MT_POSITION_X, toMatchingGrid(_contacts[index].x, _rangeX));
    put(EV_ABS, ABS_MT_POSITION_Y, toMatchingGrid(_contacts[index].y, _rangeY));
    put(EV_ABS, ABS_MT_BLOB_ID, index);
    put(EV_SYN, SYN_MT_REPORT, 0);
  }
  if (count == 0) put(EV_SYN, SYN_MT_REPORT, 0);
  put(EV_SYN, SYN_REPORT, 0);

  while (mtdev_empty(_matcher.get()) == 0) {
    input_event event{};
    mtdev_get_event(_matcher.get(), &event);
    if (event.type != EV_ABS) continue;
    if (event.code == ABS_MT_SLOT) _matchSlot = event.value;
    if (event.code == ABS_MT_TRACKING_ID) _matches.at(_matchSlot).trackingId = event.value;
    if (event.code == ABS_MT_BLOB_ID) _matches.at(_matchSlot).contact = event.value;
  }

  slots.assign(_matches.size(), Slot{});
  for (std::size_t index = 0; index < _matches.size(); ++index) {
    if (_matches[index].trackingId < 0) continue;
    slots[index] = _contacts.at(_matches[index].contact);
    slots[index].trackingId = _matches[index].trackingId;
  }
}

int ProtocolA::toMatchingGrid(int value, const AxisRange& range) const {
  // Both axes shrink alike, so that distances keep their order.
  const double span = std::max({_rangeX.span(), _rangeY.span(), kMatchingGrid});
  const double scaled = (static_cast<double>(value) - range.minimum) * kMatchingGrid / span;
  return static_cast<int>(std::clamp(scaled, -kMatchingGrid, 2 * kMatchingGrid));
}

}  // namespace inputbus::evdev
