#pragma once

#include <string_view>

#include "input/evdev/description.h"

namespace inputbus::recording {

// Sets a key, a switch or a light. Other types, and codes out of range, are ignored.
void setState(evdev::DeviceState& state, int type, int code, bool isOn);

// Whether it declares anything that the decoder has a use for.
bool listsCodes(const evdev::Description& device);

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
  int _code = -1;  // The one that the lines now describe.
};

}  // namespace inputbus::recording
