#pragma once

#include <string>
#include <vector>

#include "bus/cli/terminal.h"

namespace inputbus::cli {

// Runs the command that the arguments name, without the program's own name. Throws what the command throws.
ExitStatus runCommandLine(std::vector<std::string> arguments);

}  // namespace inputbus::cli
