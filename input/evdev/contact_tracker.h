#pragma once

#include <optional>
#include <span>
#include <vector>

#include "input/evdev/description.h"
#include "input/evdev/lift_detector.h"
#include "input/evdev/protocol_a.h"
#include "input/evdev/protocol_b.h"
#include "input/evdev/single_touch.h"

namespace inputbus::evdev {

// A finger or a pen tip, in the device's units. Its ID is not used again soon, whatever the device's are.
struct Contact {
  int id = 0;
  int x = 0;
  int y = 0;
  int pressure = 0;

  bool operator==(const Contact&) const = default;
};

// Turns the three touch protocols (single touch, A and B) into one list of contacts. It goes by the protocol
// that the device sends, which is not always the one that it declares. A palm, and a contact that was down
// when the device was opened, are left out until they lift.
class ContactTracker {
 public:
  // `device` must outlive it.
  explicit ContactTracker(const Description& device);

  // `state` already includes the frame. Returns whether the contacts changed.
  bool apply(Frame frame, const DeviceState& state);

  // Takes over the slots that a live device has read back. The next apply() shows the difference.
  void catchUp(const DeviceState& actual);

  // Whether the contacts are best kept as they are over a gap: protocol A has no state to read back, but
  // will send them again while it is touched.
  bool awaitsResend(const DeviceState& actual) const { return _protocolA && actual.keys[BTN_TOUCH]; }

  // Forgets every contact. Positions and the current slot stay.
  void clear();

  std::span<const Contact> getContacts() const { return _contacts; }
  std::span<const Contact> getPreviousContacts() const { return _previous; }

  // The IDs of the previous contacts that the last frame has marked as palms.
  std::span<const int> getNewPalms() const { return _newPalms; }

  // How many slots are in use for a palm, or for a finger that is off the surface.
  std::size_t countIdleSlots() const;

 private:
  enum class Stance { Off, Down, DownAtOpen, Palm };

  // Whom a slot held at the end of the last frame.
  struct Holder {
    int trackingId = -1;
    Stance stance = Stance::Off;
    int id = 0;
    LiftDetector::Memory lift;
  };

  void chooseProtocol(Frame frame);
  void collectSlot(const Slot& slot, Holder& holder, const DeviceState& state);
  void collectSingle(const Slot& single, const DeviceState& state);
  int takeNextId();

  const Description& _device;
  std::optional<ProtocolA> _protocolA;
  ProtocolB _protocolB;
  SingleTouch _singleTouch;
  LiftDetector _lifts;
  bool _selectsSlots = false;
  bool _sendsSlotPositions = false;
  bool _firstPacketsAreOld;

  std::vector<Slot> _slots;
  std::vector<Holder> _holders;
  Holder _singleHolder;

  unsigned _nextId = 0;
  std::vector<Contact> _contacts;
  std::vector<Contact> _previous;
  std::vector<int> _newPalms;
};

}  // namespace inputbus::evdev
