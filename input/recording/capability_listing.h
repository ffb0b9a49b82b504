#pragma once

#include <string_view>

#include "input/evdev/description.h"

namespace inputbus::recording {

// Reads the list of "Event type", "Event code" and "Value" lines that evtest prints, and that evemu and
// libinput record repeat in comments, where it alone gives the axes' first values.
class CapabilityListing {
 public:
  // Returns false for a line that is no part of such a list. Throws BadLine.
  bool readLine(std::string_view line);

  // The same for a comment, which is never at fault.
  void readComment(std::string_view text);

  const evdev::Description& getDevice() const { return _device; }

 private:
  evdev::Description _device;
  int _type = -1;
  int _axis = -1;  // The one that the lines now describe.
};

}  // namespace inputbus::recording
