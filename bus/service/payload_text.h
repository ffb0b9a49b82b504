#pragma once

#include <string>

#include "bus/json/json_fields.h"

namespace inputbus::service {

// Appends what JsonWriter makes of toTree(value), without building that tree. If it would take more than
// `longest` bytes, it appends nothing and returns false.
bool appendPayloadText(JsonElement value, std::size_t longest, std::string& text);

}  // namespace inputbus::service
