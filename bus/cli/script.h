#pragma once

#include <memory>
#include <optional>
#include <string>

#include "bus/cli/session.h"
#include "inputbus/bus/lua/lua_script.h"

namespace inputbus::cli {

// Runs the file of --script, if there is one, before any source starts. Its handlers last as long as the
// result, and print to the session's output. Throws LuaError, which is bad input.
std::unique_ptr<LuaScript> loadScript(Session& session, const std::optional<std::string>& path);

// The watchdog is on only with a script. Our own listeners cannot stall, so it would report a busy machine.
BusOptions busOptionsFor(const std::optional<std::string>& scriptPath);

}  // namespace inputbus::cli
