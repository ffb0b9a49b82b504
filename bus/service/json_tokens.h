#pragma once

#include <algorithm>
#include <string_view>

// Finds places in JSON text, which simdjson's tree does not keep. It checks nothing, and takes any bytes.
namespace inputbus::service {

// Removes a string, a bare word or one other character from `rest`, which must not be empty.
inline std::string_view takeToken(std::string_view& rest) {
  constexpr std::string_view kWordEnds = " \t\r,:[]{}\"";
  std::size_t size = 1;
  if (rest.front() == '"') {
    while (size < rest.size() && rest[size] != '"') size += rest[size] == '\\' ? 2 : 1;
    ++size;
  } else if (kWordEnds.find(rest.front()) == std::string_view::npos) {
    size = rest.find_first_of(kWordEnds);
  }
  const std::string_view token = rest.substr(0, size);
  rest.remove_prefix(token.size());
  return token;
}

inline int depthChangeOf(std::string_view token) {
  return token == "[" || token == "{" ? 1 : token == "]" || token == "}" ? -1 : 0;
}

// After an opening bracket: removes all up to the end of its partner.
inline void skipContents(std::string_view& rest) {
  for (int open = 1; open > 0 && !rest.empty();) open += depthChangeOf(takeToken(rest));
}

// Removes white space, and returns the character that follows, or a space at the end.
inline char skipSpace(std::string_view& rest) {
  rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r"), rest.size()));
  return rest.empty() ? ' ' : rest.front();
}

}  // namespace inputbus::service
