#pragma once

#include <simdjson.h>

#include <map>
#include <string>
#include <string_view>

#include "bus/service/request.h"

// JSON allows values that simdjson refuses, along with the whole line: a number out of range, half of a
// surrogate pair, and nesting past our limit. This finds them, so that only their requests need fail.
namespace inputbus::service {

struct MendedLine {
  std::string text;                       // With null for each such value. It may still not be JSON.
  std::map<std::size_t, Refusal> faults;  // By the request's place in its batch; 0 if there is none.
};

// It uses `parser`, and so ends the life of that one's last document.
MendedLine mendUnreadableValues(std::string_view line, simdjson::dom::parser& parser);

}  // namespace inputbus::service
