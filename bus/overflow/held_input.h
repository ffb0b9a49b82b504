#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "inputbus/input/raw_input.h"

namespace inputbus::detail {

template <class... Kinds>
bool isOneOf(const RawInput& input) {
  return (std::holds_alternative<Kinds>(input) || ...);
}

// What a raw event does, which decides how a full lane treats it.
enum class InputEffect {
  Motion,   // Can be merged.
  Repeat,   // Of a held key or button.
  Press,    // Puts something down, or cannot be merged. So is any kind that this folder does not name.
  Release,  // Only lifts what is down.
  Loss,     // Says that input is missing.
  Stray,    // Releases what is not down.
};

// A set of fingers, keys and buttons that are down, on the producer's side of a lane.
class HeldInput {
 public:
  InputEffect effectOf(const RawInput& input) const;
  void apply(const RawInput& input);

  bool hasFingers() const { return !_fingers.empty(); }

  // Whether these are its fingers, in the order that they last had.
  bool hasExactly(std::span<const RawTouch> fingers) const {
    return std::ranges::equal(fingers, _fingers, {}, &RawTouch::id);
  }

  // Moves everything into `other`.
  void moveTo(HeldInput& other);
  void clear();

  // Takes what is in this set out of `input`, and forgets what `input` lifts. False if nothing is left of it.
  // A frame that loses fingers then borrows `storage`.
  bool filter(RawInput& input, std::vector<RawTouch>& storage);

 private:
  std::vector<int> _fingers;
  std::vector<std::uint32_t> _keys;
};

}  // namespace inputbus::detail
