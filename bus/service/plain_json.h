#pragma once

#include <string_view>

namespace inputbus::service {

// Whether the text is an object or an array just as JsonWriter would write it, so that it can be passed on
// unparsed. It knows only the plainest: no space, escape or fraction, and members in order. It may say no
// wrongly, but never yes.
bool isPlainJson(std::string_view text);

}  // namespace inputbus::service
