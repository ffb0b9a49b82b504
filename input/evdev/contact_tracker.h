#pragma once

#include <optional>
#include <span>
#include <vector>

#include "input/evdev/description.h"
#include "input/evdev/protocol_a.h"

namespace inputbus::evdev {

// A finger or a pen tip, in the device's units. Its ID is not used again soon, whatever the device's are.
struct Contact {
  int id = 0;
  int x = 0;
  int y = 0;
  int pressure = 0;

  bool operator==(const Contact&) const = default;
};

// Turns the three touch protocols (single touch, A and B) into one list of contacts. A contact that was
// down when the device was opened is left out for its whole life.
class ContactTracker {
 public:
  // `device` must outlive it.
  explicit ContactTracker(const Description& device);

  // Takes up the protocol that the description now shows.
  void adapt();

  // `state` already includes the frame. Returns whether the contacts changed.
  bool apply(Frame frame, const DeviceState& state);

  // Adds the events that would bring the slots to where a live device says they are.
  void appendCatchUp(const DeviceState& actual, std::vector<InputEvent>& events) const;

  // Whether the contacts are best kept as they are over a gap: protocol A has no state to read back, but
  // will send them again while it is touched.
  bool awaitsResend(const DeviceState& actual) const { return _protocolA && actual.keys[BTN_TOUCH]; }

  // Forgets every contact. Positions and the current slot stay.
  void clear();

  std::span<const Contact> getContacts() const { return _contacts; }
  std::span<const Contact> getPreviousContacts() const { return _previous; }

 private:
  // Whom a slot held at the end of the last frame.
  struct Holder {
    int trackingId = -1;
    int id = 0;
    bool heldAtOpen = false;
  };

  void applySlots(Frame frame);
  void applySingleTouch(Frame frame, const DeviceState& state);
  bool isTipDown(const DeviceState& state) const;
  void collect(const Slot& slot, Holder& holder, bool heldAtOpen);

  const Description& _device;
  std::optional<ProtocolA> _protocolA;
  std::vector<Slot> _slots;
  std::vector<Holder> _holders;
  Slot _unusedSlot;  // The values of a slot that has not been heard of.
  int _currentSlot = 0;
  bool _firstPacketsAreOld = false;

  Slot _single;
  Holder _singleHolder;
  bool _sentPosition = false;
  bool _sentSpareAxes = false;

  unsigned _nextId = 0;
  std::vector<Contact> _contacts;
  std::vector<Contact> _previous;
};

}  // namespace inputbus::evdev
