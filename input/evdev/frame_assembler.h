#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "input/evdev/description.h"

namespace inputbus::evdev {

// Gathers one device's events into frames, and discards the frame that SYN_DROPPED breaks.
class FrameAssembler {
 public:
  static constexpr std::size_t kMaxEvents = 16384;

  enum class Step {
    Pending,
    Complete,  // getFrame() is whole, until the next add().
    Released,  // As Complete, but it is the kernel that lets go of what was held, at suspend or unplug.
    Dropped,   // Events were lost, and the rest of this frame will be discarded.
    Resumed,   // The broken frame has ended.
    TooLong,   // A frame passed kMaxEvents. It goes on as after Dropped.
  };

  Step add(const InputEvent& event) {
    if (_complete) _events.clear();
    _complete = false;
    if (event.is(EV_SYN, SYN_REPORT)) {
      _complete = !_discarding;
      _discarding = false;
      if (!_complete) return Step::Resumed;
      return event.value == 1 && hasOnlyReleases() ? Step::Released : Step::Complete;
    }
    const bool dropped = event.is(EV_SYN, SYN_DROPPED);
    if (dropped || _events.size() == kMaxEvents) {
      _events.clear();
      _discarding = true;
      return dropped ? Step::Dropped : Step::TooLong;
    }
    if (!_discarding) _events.push_back(event);
    return Step::Pending;
  }

  Frame getFrame() const { return _events; }
  bool isInsideFrame() const { return !_complete && !_events.empty(); }

 private:
  // The kernel also puts the value 1 on repeats, and where it splits a long frame. When a device is
  // inhibited, it lifts the slots as well as the keys.
  bool hasOnlyReleases() const {
    const auto isRelease = [](const InputEvent& event) {
      return event.type == EV_KEY ? event.value == 0
                                  : event.is(EV_ABS, ABS_MT_TRACKING_ID) && event.value < 0;
    };
    return std::ranges::any_of(_events, isRelease) &&
           std::ranges::all_of(_events, [&](const InputEvent& event) {
             return isRelease(event) || event.is(EV_ABS, ABS_MT_SLOT) ||
                    (event.is(EV_ABS, ABS_PRESSURE) && event.value == 0);
           });
  }

  std::vector<InputEvent> _events;
  bool _complete = false;
  bool _discarding = false;
};

}  // namespace inputbus::evdev
