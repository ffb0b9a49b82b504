#include "bus/cli/script.h"

namespace inputbus::cli {

std::unique_ptr<LuaScript> loadScript(Session& session, const std::optional<std::string>& path) {
  if (!path) return nullptr;
  Output& output = session.output();
  auto script = std::make_unique<LuaScript>(
      session.director(), LuaOptions{.print = [&output](std::string_view line) { output.printLine(line); },
                                     .logger = session.bus().getLogger()});
  try {
    script->runFile(*path);
  } catch (const LuaError&) {
    output.flush();
    throw;
  }
  return script;
}

BusOptions busOptionsFor(const std::optional<std::string>& scriptPath) {
  return scriptPath ? BusOptions{} : BusOptions{.watchdogLimit = {}};
}

}  // namespace inputbus::cli
