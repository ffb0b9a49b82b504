#pragma once

#include <functional>
#include <string>
#include <vector>

#include "bus/cli/terminal/messages.h"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace inputbus::cli {

// Runs the command that the arguments name, without the program's own name. Throws what the command throws.
ExitStatus runCommandLine(std::vector<std::string> arguments);

// Each tells CLI11 of one command's options, and returns what runs it once they are parsed. A new command
// needs a file with such a function, and a row in commands.cc.
using Action = std::function<ExitStatus()>;
Action describeBridge(CLI::App& command);
Action describeDemo(CLI::App& command);
Action describeDevices(CLI::App& command);
Action describeDump(CLI::App& command);
Action describeMonitor(CLI::App& command);
Action describeReplay(CLI::App& command);
Action describeSend(CLI::App& command);
Action describeServe(CLI::App& command);
Action describeStats(CLI::App& command);
Action describeStress(CLI::App& command);
Action describeWatch(CLI::App& command);

// The text of samples/demo.evemu. The build puts it into the program, so that it runs anywhere.
extern const char* const kDemoRecording;

}  // namespace inputbus::cli
