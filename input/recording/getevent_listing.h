#pragma once

#include <cstdint>
#include <string_view>

#include "input/evdev/description.h"

namespace inputbus::recording {

bool isHexWord(std::string_view word, std::size_t digits);

// The code that getevent means by a label, or by four hexadecimal digits. Throws BadLine.
std::uint16_t parseGeteventCode(int type, std::string_view label);

// Reads what getevent prints below "add device": the name, and with -p or -i all that the device says.
class GeteventListing {
 public:
  // Returns false for a line that is no part of it.
  bool readLine(std::string_view line);

  evdev::Description getDevice() const;

 private:
  static constexpr int kNoSection = -1;
  static constexpr int kPropertySection = -2;

  bool readCodes(std::string_view text);
  bool readProperty(std::string_view word);

  evdev::Description _device;
  int _section = kNoSection;  // Or the event type whose codes are being listed.
  bool _listsProperties = false;
};

}  // namespace inputbus::recording
