#include "bus/cli/commands/commands.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <optional>

#include "bus/cli/commands/option_values.h"

namespace inputbus::cli {
namespace {

constexpr std::pair<const char*, Action (*)(CLI::App&)> kCommands[] = {
    {"replay", describeReplay}, {"monitor", describeMonitor}, {"serve", describeServe},
    {"send", describeSend},     {"watch", describeWatch},     {"stats", describeStats},
    {"dump", describeDump},     {"bridge", describeBridge},   {"devices", describeDevices},
    {"stress", describeStress}, {"demo", describeDemo},
};

}  // namespace

ExitStatus runCommandLine(std::vector<std::string> arguments) {
  CLI::App app("Carries input and custom events from many threads to one, and routes them as cocos2d-x does.",
               "inputbus");
  app.set_version_flag("--version", "inputbus " INPUTBUS_VERSION);
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(26);
  app.footer(R"(Examples:
  inputbus demo
  inputbus replay panel.evemu --summary
  inputbus monitor --help)");

  app.option_defaults()->take_last();
  std::optional<ExitStatus> status;
  for (const auto& [name, describe] : kCommands) {
    CLI::App* command = app.add_subcommand(name);
    command->callback([&status, run = describe(*command)] { status = run(); });
  }

  joinCalibration(arguments);
  std::ranges::reverse(arguments);  // As CLI11 takes them.
  try {
    app.parse(arguments);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return kSuccess;
  } catch (const CLI::ParseError& error) {
    const std::vector<CLI::App*> commands = app.get_subcommands();
    const std::string name = commands.empty() ? "" : commands.front()->get_name() + " ";
    throw BadInput(std::string(error.what()) + " (see: inputbus " + name + "--help)");
  }
  if (status) return *status;
  std::cerr << app.help();
  return kBadInput;
}

}  // namespace inputbus::cli
