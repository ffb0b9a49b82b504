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
    const auto silence = std::max(now - _silentSince, Timestamp::duration::zero());
    _silentSince = now;
    return _last = silence >= kScanPause ? now : _last + silence;
  }

  // Leaves out so much of the time since the last stamp, or all of it.
  void noteHeldUp(Timestamp::duration time) { _silentSince += time; }
  void noteHeldUpUntilNow() { _silentSince = Timestamp::clock::now(); }

  bool hasPaused() const { return Timestamp::clock::now() - _silentSince >= kScanPause; }

 private:
  Timestamp _silentSince;
  Timestamp _last;
};

}  // namespace inputbus
