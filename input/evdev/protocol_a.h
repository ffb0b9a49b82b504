#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "input/evdev/description.h"

struct mtdev;

namespace inputbus::evdev {

// Follows the contacts of multi-touch protocol A from frame to frame: by the device's IDs if it has usable
// ones, else by position, with mtdev.
class ProtocolA {
 public:
  // mtdev keeps its contacts in 32-bit masks, and its loops over them cannot step past the top bit.
  static constexpr std::size_t kMaxAnonymousContacts = 31;

  explicit ProtocolA(const Description& device);

  // Rewrites `slots` so that a contact keeps its slot and its tracking ID for as long as it is down.
  // `state` already includes the frame.
  void apply(Frame frame, const DeviceState& state, std::vector<Slot>& slots);

 private:
  struct Packet {
    std::optional<int> id;
    std::optional<int> x;
    std::optional<int> y;
    std::optional<int> size;
    std::optional<int> pressure;
    std::optional<int> distance;
    std::optional<int> toolType;

    void read(const InputEvent& event);
  };

  void readPackets(Frame frame, const DeviceState& state);
  void keepIfTouching(const Packet& packet);
  void placeById(std::vector<Slot>& slots) const;
  void placeByPosition(std::vector<Slot>& slots);
  int toMatchingGrid(int value, const AxisRange& range) const;

  AxisRange _rangeX;
  AxisRange _rangeY;
  bool _omitsRepeats;  // If the driver declares slots, the kernel drops each value that repeats the last.
  Packet _lastValues;
  std::vector<Slot> _contacts;  // Of this frame, with the device's IDs.
  bool _reportsSize = false;
  bool _anonymous = false;

  std::unique_ptr<mtdev, void (*)(mtdev*)> _matcher;
  struct Match {
    int trackingId = -1;
    int contact = 0;
  };
  std::array<Match, kMaxAnonymousContacts + 1> _matches{};  // mtdev's slots: it too sends only changes.
  int _matchSlot = 0;
};

}  // namespace inputbus::evdev
