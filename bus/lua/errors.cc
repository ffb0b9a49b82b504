#include "bus/lua/errors.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <optional>
#include <string_view>

#include "input/system/rate_limit.h"
#include "inputbus/core/base/printable.h"

namespace inputbus::lua {
namespace {

constexpr int kFramesSearched = 20;
constexpr std::size_t kMaxMessageSize = 4096;
constexpr std::size_t kRememberedMessages = 256;
constexpr std::size_t kRepeatsLogged = 10;

std::string textOfError(lua_State* state) {
  if (lua_isstring(state, 1) != 0 ||
      (luaL_callmeta(state, 1, "__tostring") != 0 && lua_type(state, -1) == LUA_TSTRING)) {
    return lua_tostring(state, -1);
  }
  return std::string("an error value of type ") + luaL_typename(state, 1);
}

}  // namespace

int locateError(lua_State* state) {
  std::string message = textOfError(state);
  std::optional<std::string> place;
  lua_Debug frame{};
  for (int level = 1; level <= kFramesSearched && lua_getstack(state, level, &frame) != 0; ++level) {
    lua_getinfo(state, "Sl", &frame);
    if (frame.currentline < 0) continue;
    const std::string line = ':' + std::to_string(frame.currentline) + ": ";
    const std::string ownPrefix = frame.short_src + line;
    const bool isBlamed = message.starts_with(ownPrefix);
    if (isBlamed) message.erase(0, ownPrefix.size());
    if (std::string_view(frame.source) == kPreludeName) continue;
    // Lua cuts a long file name short.
    if (isBlamed || !place) place = (frame.source[0] == '@' ? frame.source + 1 : frame.short_src) + line;
    if (isBlamed) break;
  }
  message.insert(0, place.value_or(""));
  lua_pushlstring(state, message.data(), message.size());
  return 1;
}

std::string describeLoadError(lua_State* state, const std::string& name) {
  std::string message = lua_tostring(state, -1);
  if (message.find(name) != std::string::npos) return message;
  constexpr std::size_t kCutNameSize = LUA_IDSIZE - 1;
  if (message.starts_with("...") && name.size() > kCutNameSize) return message.replace(0, kCutNameSize, name);
  return name + ": " + message;
}

ErrorLog::ErrorLog(std::shared_ptr<spdlog::logger> logger) : _logger(std::move(logger)) {
  if (_logger) return;
  _logger = std::make_shared<spdlog::logger>("inputbus", std::make_shared<spdlog::sinks::stderr_sink_mt>());
}

void ErrorLog::add(std::string message) {
  _count.fetch_add(1, std::memory_order_relaxed);
  if (message.size() > kMaxMessageSize) message.replace(kMaxMessageSize, std::string::npos, "...");
  message = detail::printable(message);
  if (_repeats.size() == kRememberedMessages && !_repeats.contains(message)) _repeats.clear();
  const std::size_t repeats = ++_repeats[message];
  if (!detail::isRepeatLogged(repeats, kRepeatsLogged)) return;
  if (repeats >= kRepeatsLogged) message += " (" + std::to_string(repeats) + " times so far)";
  _logger->log(spdlog::level::err, spdlog::string_view_t(message));
}

}  // namespace inputbus::lua
