#pragma once

#include "input/system/descriptor.h"

namespace inputbus::detail {

// Wakes a thread that waits on descriptors. A ring lasts until it is cleared. Safe on any thread, and ring()
// also in a signal handler.
class Bell {
 public:
  // Throws std::system_error.
  Bell();

  void ring() const;
  void clear() const;

  // Readable while it rings.
  int descriptor() const { return _event.get(); }

 private:
  Descriptor _event;
};

}  // namespace inputbus::detail
