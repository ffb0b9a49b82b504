#pragma once

#include <optional>
#include <unordered_map>

#include "inputbus/core/events/event.h"

namespace inputbus::cli {

// Gives events the times that a report shows. Use it from one thread at a time.
class EventClock {
 public:
  // Times count from the clock's making.
  static EventClock forLiveInput();

  // What the library makes up bears the real time, which at any speed but 1 is not the recording's. So it is
  // shown at the time of its device's previous event. The times of a lone recording count from its first
  // event, and so are the same in every run.
  static EventClock forRecordings(std::size_t count);

  // Call it for each event, in order.
  Timestamp::duration elapsedAt(const Event& event);

 private:
  bool _isRecorded = false;
  std::optional<Timestamp> _origin;
  std::unordered_map<int, Timestamp::duration> _latest;  // By Device::id.
};

}  // namespace inputbus::cli
