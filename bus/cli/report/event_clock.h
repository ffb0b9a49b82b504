#pragma once

#include <optional>
#include <unordered_map>

#include "inputbus/core/events/event.h"

namespace inputbus::cli {

// Gives events the times that a report shows. Use it from one thread at a time.
class EventClock {
 public:
  // With no recording, times count from now. Those of recordings count from the first event, and so are the
  // same in every run.
  explicit EventClock(std::size_t recordings) : _isRecorded(recordings > 0), _hasSeveral(recordings > 1) {
    if (recordings == 0) _origin = std::chrono::steady_clock::now();
  }

  // Call it for each event, in order.
  Timestamp::duration elapsedAt(const Event& event);

 private:
  bool _isRecorded;
  bool _hasSeveral;
  std::optional<Timestamp> _origin;
  std::unordered_map<int, Timestamp::duration> _latest;  // By Device::id.
};

}  // namespace inputbus::cli
