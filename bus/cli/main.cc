#include <csignal>
#include <exception>

#include "bus/cli/commands/commands.h"
#include "bus/cli/terminal/messages.h"
#include "bus/cli/terminal/spooling.h"

int main(int argc, char** argv) {
  // A closed pipe or socket is then an error from write(), and each command ends in its own way.
  std::signal(SIGPIPE, SIG_IGN);
  inputbus::cli::ExitStatus status{};
  try {
    status = inputbus::cli::runCommandLine({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    inputbus::cli::printMessage(error.what());
    status = inputbus::cli::statusFor(error);
  }
  inputbus::cli::finishSpooling();
  return status;
}
