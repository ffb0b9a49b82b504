#pragma once

#include <cstdint>
#include <list>
#include <vector>

#include "bus/overflow/held_input.h"
#include "bus/overflow/merge_cell.h"
#include "inputbus/bus/lane/lane_writer.h"

namespace inputbus::detail {

// Puts raw events into a lane, and decides what a full lane does with them. It belongs to the lane's
// producer.
//
// A full lane stays bounded although some messages go past its capacity: each release and each merged run
// follows a press of its own, and no more presses may wait than the lane has places.
class InputWriter {
 public:
  // The lane's own, which is made when first asked for.
  static InputWriter& of(LaneWriter& lane) {
    if (!lane.rawInputState()) [[unlikely]]
      makeFor(lane);
    return *static_cast<InputWriter*>(lane.rawInputState().get());
  }

  explicit InputWriter(LaneWriter& lane) : _lane(lane) {}

  PostResult post(const RawInput& input, Timestamp time, WaitLimit limit);
  void cancel(CancelReason reason);

 private:
  struct PooledCell {
    MergeCell cell;
    std::uint64_t messageNumber = 0;
  };

  static void makeFor(LaneWriter& lane);
  bool isPlainMove(std::span<const RawTouch> fingers) const;
  PostResult postWithCare(RawInput input, Timestamp time, WaitLimit limit);
  PostResult postToFullMergeLane(const RawInput& input, Timestamp time, InputEffect effect);
  PostResult send(RawInput input, Timestamp time, InputEffect effect);
  PostResult sendFingerMove(std::span<const RawTouch> fingers, Timestamp time);
  std::span<const RawTouch> store(std::span<const RawTouch> fingers);
  PostResult merge(const RawInput& input, Timestamp time);
  PostResult overflow(const RawInput& press);
  void sendCancel(CancelReason reason);

  LaneWriter& _lane;
  HeldInput _held;
  // Down since an overflow: without its press, the rest of a gesture would be a false one.
  HeldInput _ignored;
  std::vector<RawTouch> _filteredFrame;
  std::list<PooledCell> _cells;  // Oldest first.
  std::uint64_t _pressesSent = 0;
  std::uint64_t _pressesAtCancel = 0;
  std::vector<int> _tiltedAxes;
  bool _isOverflowing = false;  // The consumer has been told, and no press has got through since.
  bool _isCellOpen = false;     // No raw event or cancel has followed the newest cell.
};

}  // namespace inputbus::detail
