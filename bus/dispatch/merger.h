#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "bus/dispatch/courier.h"
#include "bus/dispatch/lane_reader.h"
#include "bus/lane/hub.h"

namespace inputbus::detail {

// Merges the lanes in ticket order, a round at a time. It belongs to the dispatch thread.
//
// A round reads the gate (the mark), then the lanes, and delivers the tickets below the mark. It never waits
// at a gap: that is a post still in flight, which had not returned when any post below the mark began.
class Merger {
 public:
  using Deadline = std::optional<std::chrono::steady_clock::time_point>;

  Merger(Hub& hub, Courier& courier) : _hub(hub), _courier(courier) {}

  // Begins a round.
  Gate::State readMark();

  // Delivers from the lane that was busy last, for as long as its head is the very next ticket. No other lane
  // then needs a look. Returns whether it delivered anything.
  bool drainBusyLane(Deadline deadline);

  // Looks at every lane. Returns false if the deadline cut it short.
  bool drainAllLanes(Deadline deadline);

  // Whether every ticket below `ticket`, which is the mark or later, has been dealt with.
  bool hasFinished(std::uint64_t ticket) const { return _finished.peek() == ticket; }

  // Whether this round has come to `ticket`, and so has delivered every post that had returned before it was
  // taken.
  bool hasReached(std::uint64_t ticket) const { return _afterLastDelivered >= ticket; }

  // A round dispatches at least one event, whatever its deadline.
  bool isOutOfTime(Deadline deadline) const {
    return deadline && _courier.dispatchedCount() != _dispatchedAtMark &&
           std::chrono::steady_clock::now() >= *deadline;
  }

  // Changes with every message. Safe on any thread.
  const Counter& progress() const { return _finished; }

  void releaseLanes();

 private:
  struct Head {
    std::uint64_t ticket;
    LaneReader* reader;
  };

  enum class Gaps { Pass, End };

  // Delivers the lane's tickets below `limit`. Returns false if the deadline has passed.
  bool run(LaneReader& reader, std::uint64_t limit, Deadline deadline, Gaps gaps);

  void findHeads();

  // Before turning from a lane that was delivered from. Returns whether it has closed.
  static bool leave(LaneReader& reader);
  void removeClosedLanes();

  Hub& _hub;
  Courier& _courier;
  std::uint64_t _mark = 0;
  Counter _finished;            // Tickets that were delivered or void.
  std::uint64_t _frontier = 0;  // Above all of those. If it equals their count there is no gap.
  std::uint64_t _afterLastDelivered = 0;
  std::size_t _dispatchedAtMark = 0;
  std::uint64_t _voided = 0;
  std::vector<std::unique_ptr<LaneReader>> _readers;
  LaneReader* _busy = nullptr;
  std::vector<Head> _heads;  // A heap, lowest ticket first.
};

}  // namespace inputbus::detail
