#pragma once

#include <optional>
#include <string>
#include <vector>

#include "input/stream/ignored_presses.h"
#include "input/stream/stream_context.h"
#include "inputbus/input/raw_input.h"

namespace inputbus {

// Pairs one device's presses and releases, tells repeats from presses, and adds modifiers and text.
class KeyStream {
 public:
  KeyStream(StreamContext& context, const Device& device, const std::string& layout)
      : _context(context), _device(device), _layout(layout) {}

  // Loads the layout, which takes some milliseconds. Otherwise the first key does.
  void prepare();

  // `key` has both its codes.
  Outcome apply(const RawKey& key, Timestamp time, CancelReason reason = CancelReason::None);

  Outcome setLocks(const RawLocks& locks);

  // The keys are then ignored until they are really released, unless forget() follows.
  void releaseAll(CancelReason reason);
  void forget() { _ignored.clear(); }

 private:
  StreamContext& _context;
  const Device& _device;
  const std::string& _layout;
  std::vector<RawKey> _held;
  IgnoredPresses _ignored;
  bool _isPrepared = false;
  std::optional<Typist> _typist;
};

}  // namespace inputbus
