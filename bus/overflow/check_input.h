#pragma once

#include "inputbus/input/raw_input.h"

namespace inputbus::detail {

// Throws std::invalid_argument, naming the cause, for a raw event that no device can mean. Gives a key both
// its codes.
void checkAndComplete(RawInput& input);

}  // namespace inputbus::detail
