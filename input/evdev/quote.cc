#include "input/evdev/quote.h"

namespace inputbus::evdev {

std::string quote(std::string_view text) {
  constexpr std::size_t kMaxLength = 80;
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string quoted = "\"";
  for (const unsigned char byte : text.substr(0, kMaxLength)) {
    if (byte >= ' ' && byte <= '~') {
      quoted += static_cast<char>(byte);
    } else {
      quoted += {'\\', 'x', kDigits[byte / 16], kDigits[byte % 16]};
    }
  }
  return quoted + (text.size() > kMaxLength ? "...\"" : "\"");
}

}  // namespace inputbus::evdev
