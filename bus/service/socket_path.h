#pragma once

#include <string>

namespace inputbus {

// Where a server listens and a client connects unless told otherwise: inputbus.sock in XDG_RUNTIME_DIR.
// Throws std::invalid_argument if that variable is not set.
std::string defaultSocketPath();

}  // namespace inputbus
