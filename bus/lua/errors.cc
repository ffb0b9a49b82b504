#include "bus/lua/errors.h"

#include <optional>
#include <string_view>

namespace inputbus::lua {
namespace {

constexpr int kFramesSearched = 20;
constexpr std::size_t kMaxMessageSize = 4096;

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
  // The cause is at the end, behind the place of each dispatch that the error has passed.
  if (message.size() > kMaxMessageSize)
    message.replace(kMaxMessageSize / 2, message.size() - kMaxMessageSize, "...");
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

}  // namespace inputbus::lua
