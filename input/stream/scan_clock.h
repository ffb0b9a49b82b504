#pragma once

#include <algorithm>
#include <chrono>

#include "inputbus/core/events/device.h"

namespace inputbus {

// So long a silence ends a code. Scanners leave up to some 60 ms between keys, and nobody scans five a
// second.
inline constexpr std::chrono::milliseconds kScanPause{200};

// Gives times to the keys of a scanner that has none of its own. Time in which the bus held the sender up is
// left out, since it would pass for a pause. One thread at a time may use it.
class ScanClock {
 public:
  Timestamp stamp() {
    const Timestamp now = Timestamp::clock::now();
    const auto silence = now - _freeSince;
    _freeSince = now;
    return _last = silence >= kScanPause ? now : _last + silence;
  }

  void noteHeldUpUntil(Timestamp time) { _freeSince = std::max(_freeSince, time); }
  bool hasPaused() const { return Timestamp::clock::now() - _freeSince >= kScanPause; }

 private:
  Timestamp _freeSince;
  Timestamp _last;
};

}  // namespace inputbus
