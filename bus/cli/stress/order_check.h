#pragma once

#include <atomic>
#include <cstdint>
#include <string>

#include "bus/cli/stress/report.h"

namespace inputbus::stress {

// Expects 0, 1, 2 and so on, so it sees a lost, a doubled and an overtaken event alike.
class Sequence {
 public:
  explicit Sequence(std::string name) : _name(std::move(name)) {}

  void check(std::uint64_t number, Violations& violations) {
    if (number != _next) [[unlikely]] {
      violations.add(_name + ": expected event " + std::to_string(_next) + ", got " + std::to_string(number));
    }
    _next = number + 1;
  }

  // Sees an event of another sequence that has overtaken one of the first `posted` of this.
  void checkHasCome(std::uint64_t posted, Violations& violations) const {
    if (_next < posted) violations.add(_name + ": event " + std::to_string(_next) + " was overtaken");
  }

  // Sees events that were lost at the end.
  void checkEnd(std::uint64_t posted, Violations& violations) { check(posted, violations); }

 private:
  std::string _name;
  std::uint64_t _next = 0;
};

// Passes from thread to thread. Each holder posts the baton's number and then hands it on, so every such post
// happens before the next, and they must arrive in a Sequence. Safe on any thread.
class Baton {
 public:
  // If the baton is free, calls `post` with its number. `post` returns whether it was accepted.
  template <class Post>
  bool tryPass(const Post& post) {
    if (_isHeld.load(std::memory_order_relaxed) || _isHeld.exchange(true, std::memory_order_acquire))
      return false;
    const bool isPosted = post(passes());
    if (isPosted) _passes.fetch_add(1, std::memory_order_release);
    _isHeld.store(false, std::memory_order_release);
    return isPosted;
  }

  // So many posts have returned.
  std::uint64_t passes() const { return _passes.load(std::memory_order_acquire); }

 private:
  std::atomic<bool> _isHeld = false;  // Release and acquire order the posts.
  std::atomic<std::uint64_t> _passes = 0;
};

inline void checkOvertaking(const Overtaking& seen, Violations& violations) {
  if (seen.most > 1) {
    violations.add(std::to_string(seen.most) + " normal events began while one input event was waiting");
  }
}

// Every accepted event must be accounted for once the bus has stopped.
inline void checkCounters(const Stats& stats, Violations& violations) {
  if (stats.depth != 0 || stats.accepted != stats.dispatched + stats.merged + stats.dropped) {
    violations.add("the bus stopped with " + std::to_string(stats.depth) + " events not accounted for");
  }
}

}  // namespace inputbus::stress
