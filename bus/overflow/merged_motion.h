#pragma once

#include <cstddef>
#include <vector>

#include "input/stream/device_stream.h"

namespace inputbus::detail {

// The net effect of a run of motion, with no press or release in it. Each part becomes one event.
class MergedMotion {
 public:
  void clear() {
    _parts.clear();
    _unmergedPosts = 0;
  }

  // `input` is motion, or a state of which the last stands for all, such as a frame size or a switch.
  void add(const RawInput& input, Timestamp time);
  void applyTo(DeviceStream& stream) const;

  std::size_t partCount() const { return _parts.size(); }

  // The posts that did not count as merged: the most parts that there have been.
  std::size_t unmergedPosts() const { return _unmergedPosts; }

 private:
  // The order of the parts. Those of one rank differ by key, and are in the order of their last coming.
  enum class Rank {
    FrameSize,
    LifeCycle,
    PathBeforePosition,
    Position,
    Path,
    Scroll,
    Fingers,
    Axis,
    Switch,
    Other
  };

  struct Part {
    Rank rank;
    int key;
    Timestamp time;
    RawInput last;
    MousePath steps;  // Of moves and scrolls, which add up. For the rest, the last one stands for all.
  };

  // Makes `input` the last of that part, which may be new, and returns the part's steps.
  MousePath& renew(Rank rank, int key, const RawInput& input, Timestamp time);

  std::vector<Part> _parts;
  std::vector<RawTouch> _fingers;
  std::size_t _unmergedPosts = 0;
};

}  // namespace inputbus::detail
