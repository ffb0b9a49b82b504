#pragma once

#include <deque>
#include <memory>
#include <string>

#include "bus/lane/causes.h"
#include "input/stream/cue.h"

namespace inputbus::detail {

// A custom event that has been taken out of its lane.
struct HeldPost {
  // Moves from the payload.
  HeldPost(std::string_view name, PayloadRef payload, Cause cause);

  std::string name;
  PayloadRef payload;
  std::shared_ptr<void> owner;  // Of the payload.
  Cause cause;                  // With no replay, which would own itself.
  std::uint64_t resets = 0;     // The director's, by then; UINT64_MAX if it survives them.
};

// What one replay of a journal keeps on the dispatch thread. Its player changes it by posting tasks.
class Replay {
 public:
  // Of the line that is played next.
  Timestamp time;
  Cue cue;

  // What listeners post for its events waits here for its line, and so is heard once, at its recorded place.
  bool holdsPosts = false;
  std::deque<HeldPost> held;

  // Listeners may go on posting for ever, and then do so in real time.
  bool isOver = false;
};

}  // namespace inputbus::detail
