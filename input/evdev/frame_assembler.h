#pragma once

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
      return _complete ? Step::Complete : Step::Resumed;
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
  std::vector<InputEvent> _events;
  bool _complete = false;
  bool _discarding = false;
};

}  // namespace inputbus::evdev
