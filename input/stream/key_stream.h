#pragma once

#include <vector>

#include "input/stream/ignored_presses.h"
#include "input/stream/keyboard_part.h"
#include "inputbus/input/raw_input.h"

namespace inputbus {

// Pairs one device's presses and releases, tells repeats from presses, and adds modifiers and text.
class KeyStream {
 public:
  KeyStream(StreamContext& context, const Device& device, KeyboardPart& keyboard)
      : _context(context), _device(device), _keyboard(keyboard) {}

  // `key` has both its codes.
  Outcome apply(const RawKey& key, Timestamp time, CancelReason reason = CancelReason::None);

  // The keys are then ignored until they are really released, unless forget() follows.
  void releaseAll(CancelReason reason);
  void forget() { _ignored.clear(); }

 private:
  StreamContext& _context;
  const Device& _device;
  KeyboardPart& _keyboard;
  std::vector<RawKey> _held;
  IgnoredPresses _ignored;
};

}  // namespace inputbus
