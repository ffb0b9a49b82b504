#pragma once

#include <string_view>

#include "input/evdev/description.h"

namespace inputbus::recording {

// What the readers need beside Description::declare(). Types and codes of no use are ignored.
void declareCode(evdev::Description& device, int type, int code);
void setState(evdev::DeviceState& state, int type, int code, bool isOn);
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
