#pragma once

#include <deque>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "input/recording/capability_listing.h"
#include "input/recording/mender.h"

namespace inputbus::recording {

inline constexpr const char* kBadLibinputRow = "an event is not of the form [sec, usec, type, code, value]";
inline constexpr const char* kBadLibinputAxis =
    "an axis is not of the form [min, max, fuzz, flat, resolution]";
inline constexpr const char* kBadLibinputId = "`id` is not of the form [bus, vendor, product, version]";

// The devices of a recording by `libinput record`. Each has its own list of events, so they must wait to be
// merged. Calls are about the last device, and throw BadLine.
class LibinputDevices {
 public:
  using Numbers = std::span<const std::string>;

  // From a pipe, a recording that announces a single device is passed on as it comes.
  LibinputDevices(Mender& mender, bool isPipe) : _mender(mender), _isPipe(isPipe) {}

  void announceCount(std::string_view count) { _announcesOne = count == "1"; }
  void beginDevice();
  bool isEmpty() const { return _devices.empty(); }
  bool hasEvents() const { return _hasEvents; }
  bool lastHasEvents() const { return !_devices.empty() && _devices.back().hasEvents; }

  evdev::Description& described() { return last().description; }
  void addCode(int type, std::string_view code);
  void setAxis(int code, Numbers numbers);
  void setId(Numbers numbers);
  void addComment(std::string_view text) { _comments.readComment(text); }
  void notePartial() { last().isPartial = true; }

  // Takes the state from the comments, once.
  void endDescription();

  void addRow(Numbers numbers, std::size_t line);
  void addGap(std::size_t line);

  // Looks for the remark that libinput puts beside a masked key.
  void inspectLine(std::string_view text, std::size_t line);

  // Passes on the waiting events, merged by time.
  void deliver();

 private:
  struct Device {
    evdev::Description description;
    bool isDescribed = false;
    bool isPartial = false;
    bool hasEvents = false;
    std::optional<std::size_t> number;  // The mender's.
    std::deque<RecordedEvent> events;   // One with a negative time is a gap, and its value is the line.
    bool isMaskHeld = false;
    bool isAfterMaskedScan = false;
  };

  Device& last();
  void lookForMask(Device& device, const evdev::InputEvent& event, std::size_t line);
  void warnOfMask(std::size_t line);

  Mender& _mender;
  bool _isPipe;
  bool _announcesOne = false;
  bool _hasEvents = false;
  bool _hasWarnedOfMask = false;
  CapabilityListing _comments;
  std::vector<Device> _devices;
};

}  // namespace inputbus::recording
