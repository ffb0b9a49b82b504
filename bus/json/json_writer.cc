#include "bus/json/json_writer.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace inputbus {

JsonWriter& JsonWriter::string(std::string_view text) {
  return std::ranges::all_of(text, [](char letter) { return isPlain(letter); }) ? word(text)
                                                                                : tree(nlohmann::json(text));
}

JsonWriter& JsonWriter::millionths(std::int64_t count) {
  constexpr std::int64_t kOne = 1'000'000;
  // Elsewhere the shortest form may have an exponent, or a double too few digits.
  if (count < kOne || count > 1'000'000'000 * kOne || count % kOne == 0)
    return number(static_cast<double>(count) / kOne);
  std::array<char, 24> text;
  char* const point = std::to_chars(text.data(), text.data() + 12, static_cast<unsigned>(count / kOne)).ptr;
  const char* end =
      std::to_chars(point, text.data() + text.size(), static_cast<unsigned>(kOne + count % kOne)).ptr;
  *point = '.';  // In place of the 1 that has kept the leading zeros.
  while (end[-1] == '0') --end;
  return raw({text.data(), end});
}

void JsonWriter::quoteLong(std::string_view text, std::string_view closing) {
  raw("\"");
  (_out += text) += closing;
}

// ASCII only, so that no control character of any range reaches a terminal.
JsonWriter& JsonWriter::tree(const nlohmann::json& value) {
  return raw(value.dump(-1, ' ', /*ensure_ascii=*/true, nlohmann::json::error_handler_t::replace));
}

}  // namespace inputbus
