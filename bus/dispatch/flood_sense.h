#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

namespace inputbus::detail {

// Decides when the consumer should doze: sleep briefly, and let no normal post wake it.
//
// A worker that floods on the consumer's own core is put off that core by each wake-up, so the two would take
// turns every few events. A series of very short sleeps suggests that. So does a thread that waits for an
// answer to each post, but then a doze gathers little, and the next is tried much later.
class FloodSense {
 public:
  static constexpr std::chrono::microseconds kDoze{200};

  bool suggestsDozing() const { return _shortSleeps >= _shortSleepsNeeded; }

  void noteSleep(std::chrono::nanoseconds time) { _shortSleeps = time < kShortSleep ? _shortSleeps + 1 : 0; }

  // A sleep that input ended says nothing for a flood, and breaks the series.
  void noteInput() { _shortSleeps = 0; }

  void noteDoze(std::uint64_t postsMeanwhile) {
    if (postsMeanwhile >= kFlood) {
      _shortSleepsNeeded = kFewestShortSleeps;
    } else {
      _shortSleeps = 0;
      _shortSleepsNeeded = std::min(_shortSleepsNeeded * 4, kMostShortSleeps);
    }
  }

 private:
  static constexpr std::chrono::microseconds kShortSleep{50};
  static constexpr std::uint64_t kFlood = 128;
  static constexpr int kFewestShortSleeps = 4;
  static constexpr int kMostShortSleeps = 4096;

  int _shortSleeps = 0;
  int _shortSleepsNeeded = kFewestShortSleeps;
};

}  // namespace inputbus::detail
