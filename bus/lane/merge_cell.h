#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <optional>
#include <vector>

#include "input/stream/device_stream.h"
#include "inputbus/input/raw_input.h"

namespace inputbus::detail {

// The net effect of a run of motion, with no press or release in it. Each part becomes one event, in this
// order.
struct MergedMotion {
  template <class T>
  struct Part {
    T value;
    Timestamp time;
  };

  void clear();

  // `input` is motion, a frame size or a life-cycle change.
  void add(const RawInput& input, Timestamp time);

  std::size_t partCount() const;
  void applyTo(DeviceStream& stream) const;

  // The posts that did not count as merged: the most parts that there have been.
  std::size_t unmergedPosts = 0;

  std::optional<RawFrameSize> frameSize;
  std::vector<RawLifeCycle> lifeCycle;  // Each once, in the order of its last coming.
  std::optional<Part<MousePath>> pathBeforePosition;
  std::optional<Part<RawMousePosition>> position;
  std::optional<Part<MousePath>> path;
  std::optional<Part<std::array<double, 2>>> scroll;
  std::optional<Timestamp> frameTime;
  std::vector<RawTouch> fingers;
  std::vector<Part<RawControllerAxis>> axes;
  std::optional<Part<RawAcceleration>> acceleration;
};

// Motion that a producer goes on adding to while it lies in the lane, until the consumer claims it.
//
// The cell has a message and a ticket like any event, so flush, stop and wake-ups need no special case.
// Neither side ever waits for the other: the producer writes the copy that is not current, and then swaps.
class MergeCell {
 public:
  enum class Added { AsNewPart, IntoPart, TooLate };

  // The producer, before the cell's message is sent.
  void start(const RawInput& input, Timestamp time);

  // The producer, afterwards.
  Added add(const RawInput& input, Timestamp time);

  // The consumer. Valid until the message gives up its place.
  const MergedMotion& claim();

 private:
  static constexpr unsigned kClaimed = 2;

  // Bit 0 is the current copy. The producer's release swap pairs with the acquire in claim().
  std::atomic<unsigned> _state = 0;
  std::array<MergedMotion, 2> _copies;
};

}  // namespace inputbus::detail
