#pragma once

#include <optional>
#include <string>

#include "input/evdev/description.h"
#include "input/evdev/device_node.h"

namespace inputbus::evdev {

// Who has a node to itself: this program, another or none. It borrows the node.
class Grab {
 public:
  // Throws std::system_error.
  Grab(DeviceNode& node, const Description& device, bool isWanted);

  // Takes the grab that is wanted, if no key is down: other programs would never hear its release. Returns
  // what is in the way, the first time that this is worth a warning.
  std::optional<std::string> pursue();

  // pursue() has more to do.
  bool isPending() const { return _lookout.has_value(); }

  // Call it when the node can be heard. Returns whether another program's grab has kept it silent until now.
  bool endSilence();

 private:
  DeviceNode& _node;
  const Timestamp _start = std::chrono::steady_clock::now();

  // The node, opened again: asking which keys are down takes the key events out of the asker's queue.
  std::optional<DeviceNode> _lookout;

  bool _isSilenced = false;
  bool _hasToldOfRival = false;
  bool _hasToldOfKey = false;
};

}  // namespace inputbus::evdev
