#pragma once

#include <algorithm>
#include <vector>

#include "inputbus/input/raw_input.h"

namespace inputbus {

// One number for a key that has both its codes.
inline int keyIdentity(const RawKey& key) { return static_cast<int>(key.key) << 12 | key.scanCode; }

// Keys or buttons that the library has released while the device still holds them. Their auto-repeat must not
// pass for a new press.
class IgnoredPresses {
 public:
  void add(int code) { _codes.push_back(code); }
  void clear() { _codes.clear(); }

  // Whether the event is to be dropped. The real release is the last that is.
  bool absorbs(int code, bool pressed) {
    return pressed ? std::ranges::count(_codes, code) != 0 : std::erase(_codes, code) != 0;
  }

 private:
  std::vector<int> _codes;
};

}  // namespace inputbus
