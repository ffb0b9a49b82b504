#include "inputbus/core/base/printable.h"

#include <locale>

namespace inputbus::detail {
namespace {

bool isHidden(char32_t code) {
  return (code >= 0x200b && code <= 0x200f) || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2060 && code <= 0x206f) || (code >= 0xd800 && code <= 0xdfff) || code == 0xfeff;
}

void appendEscape(std::string& text, char letter, char32_t code, int digits) {
  text += {'\\', letter};
  while (digits-- > 0) text += "0123456789abcdef"[(code >> (4 * digits)) & 0xf];
}

}  // namespace

std::string printable(std::string_view text) {
  const auto& utf8 = std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
  const std::u8string bytes(text.begin(), text.end());
  const char8_t* const end = bytes.data() + bytes.size();
  std::string result;
  for (const char8_t *at = bytes.data(), *next = at; at != end; at = next) {
    std::mbstate_t state{};
    char32_t code = 0;
    char32_t* decoded = nullptr;
    utf8.in(state, at, end, next, &code, &code + 1, decoded);
    if (next == at) {
      appendEscape(result, 'x', *next++, 2);
    } else if (code < 0x20 || (code >= 0x7f && code < 0xa0)) {
      appendEscape(result, 'x', code, 2);
    } else if (isHidden(code)) {
      appendEscape(result, 'u', code, 4);
    } else {
      result.append(at, next);
    }
  }
  return result;
}

std::string quote(std::string_view text, std::size_t maxBytes) {
  std::string escaped;
  for (const char byte : text.substr(0, maxBytes))
    escaped.append(byte == '"' || byte == '\\' ? "\\" : "") += byte;
  return '"' + printable(escaped) + (text.size() > maxBytes ? "...\"" : "\"");
}

}  // namespace inputbus::detail
