#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "input/stream/position_mapper.h"
#include "input/stream/stream_context.h"
#include "inputbus/input/raw_input.h"

namespace inputbus {

// Turns one device's frames into touch events: ends, then moves, then begins.
class TouchStream {
 public:
  TouchStream(StreamContext& context, const Device& device) : _context(context), _device(device) {}

  // With `holdMoves`, the frame only moves fingers and is kept as a sample for the next.
  Outcome apply(const RawTouchFrame& frame, const PositionMapper& mapper, Timestamp time, bool holdMoves);

  // Cancels the fingers that are down. They are ignored until they lift, unless forget() follows.
  void cancel(CancelReason reason);
  void forget() { _fingers.clear(); }

  bool isDown() const { return !_fingers.empty(); }

  // Fingers that found all touch IDs in use, since the last call.
  std::size_t takeIgnoredCount() { return std::exchange(_ignoredCount, 0); }

 private:
  struct Finger {
    RawTouch raw;
    Touch* touch = nullptr;  // Null while the finger is ignored.
  };

  bool hasExactly(std::span<const RawTouch> frame) const;
  void moveInOrder(std::span<const RawTouch> frame, const PositionMapper& mapper, Timestamp time);
  Outcome applyWithCare(const RawTouchFrame& raw, const PositionMapper& mapper, Timestamp time,
                        bool holdMoves);

  // These take a frame in view units.
  void endLifted(std::span<const RawTouch> frame, Timestamp time, CancelReason reason);
  void move(std::span<const RawTouch> frame, Timestamp time, bool hold);
  void beginNew(std::span<const RawTouch> frame, Timestamp time);

  void place(const Finger& finger);
  void dispatchPhase(EventTouch::EventCode phase, Timestamp time, CancelReason reason = CancelReason::None);

  StreamContext& _context;
  const Device& _device;
  std::vector<Finger> _fingers;
  std::vector<RawTouch> _frameInView;
  std::vector<std::vector<MotionSample>> _samples;  // By touch ID; sized when a move is first held.
  bool _reportsForce = false;
  bool _hasDispatched = false;
  std::size_t _ignoredCount = 0;
};

}  // namespace inputbus
