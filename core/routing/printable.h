#pragma once

#include <string>
#include <string_view>

namespace inputbus::detail {

// Writes control characters as \xNN, so that a name can neither break a line nor steer a terminal.
inline std::string printable(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto at = [&](std::size_t index) { return static_cast<unsigned char>(text[index]); };
    // U+0080 to U+009F are controls too.
    const bool isC1 = at(i) == 0xc2 && i + 1 < text.size() && at(i + 1) >= 0x80 && at(i + 1) < 0xa0;
    if (isC1) ++i;
    if (isC1 || at(i) < 0x20 || at(i) == 0x7f) {
      result += {'\\', 'x', kDigits[at(i) / 16], kDigits[at(i) % 16]};
    } else {
      result += text[i];
    }
  }
  return result;
}

}  // namespace inputbus::detail
