#pragma once

#include <climits>
#include <vector>

#include "input/evdev/description.h"

namespace inputbus::evdev {

// Keeps the slots of multi-touch protocol B, to which a device sends only changes.
class ProtocolB {
 public:
  // The tracking ID of a contact that came with none. Its panel never sends one, or keeps one for good.
  static constexpr int kUnnamed = INT_MAX;

  // `device` must outlive it.
  explicit ProtocolB(const Description& device);

  // `state` already includes the frame.
  void apply(Frame frame, const DeviceState& state, std::vector<Slot>& slots);

  // Takes over the slots that a live device has read back.
  void catchUp(const DeviceState& actual, std::vector<Slot>& slots);

 private:
  Slot* findCurrent(std::vector<Slot>& slots) const;
  void applyValue(const InputEvent& event, Slot& slot);

  const Description& _device;
  Slot _unusedSlot;  // The values of a slot that has not been heard of.
  int _currentSlot;
  bool _sendsIds = false;
  bool _sendsPositions = false;
  bool _strokeLacksIds = false;  // BTN_TOUCH alone marks the contacts, until it comes up.
};

}  // namespace inputbus::evdev
