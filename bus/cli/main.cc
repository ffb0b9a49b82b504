#include <csignal>
#include <exception>

#include "bus/cli/commands/commands.h"
#include "bus/cli/terminal/messages.h"

int main(int argc, char** argv) {
  // A closed pipe or socket is then an error from write(), and each command ends in its own way.
  std::signal(SIGPIPE, SIG_IGN);
  try {
    return inputbus::cli::runCommandLine({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    inputbus::cli::printMessage(error.what());
    return inputbus::cli::statusFor(error);
  }
}
