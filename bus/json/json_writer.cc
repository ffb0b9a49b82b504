#include "bus/json/json_writer.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace inputbus {

JsonWriter& JsonWriter::string(std::string_view text) {
  const auto isPlain = [](char letter) {
    return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
  };
  return std::ranges::all_of(text, isPlain) ? word(text) : tree(nlohmann::json(text));
}

// ASCII only, so that no control character of any range reaches a terminal.
JsonWriter& JsonWriter::tree(const nlohmann::json& value) {
  return raw(value.dump(-1, ' ', /*ensure_ascii=*/true, nlohmann::json::error_handler_t::replace));
}

}  // namespace inputbus
