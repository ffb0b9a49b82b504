#pragma once

#include <string_view>

namespace inputbus::detail {

// Writes what standard error can take without waiting for its reader. False if that is not all.
bool writeErrorWithoutWaiting(std::string_view text);

}  // namespace inputbus::detail
