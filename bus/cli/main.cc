#include <csignal>
#include <exception>

#include "bus/cli/command_table.h"
#include "bus/cli/terminal.h"

int main(int argc, char** argv) {
  // A closed pipe or socket is then an error from write(), and each command ends in its own way.
  std::signal(SIGPIPE, SIG_IGN);
  try {
    return inputbus::cli::runCommandLine({argv + 1, argv + argc});
  } catch (const std::exception&) {
    return inputbus::cli::reportError(std::current_exception());
  }
}
