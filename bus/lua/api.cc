#include "bus/lua/api.h"

#include <cstring>

#include "bus/lua/binding.h"

namespace inputbus::lua {
namespace {

int print(lua_State* state) { return Runtime::of(state).printer().print(state); }

int collect(lua_State* state) {
  sweep(state);
  return 0;
}

}  // namespace

void openApi(lua_State* state) {
  luaL_openlibs(state);
  Runtime::of(state).printer().install(state, guarded<print>);
  lua_newtable(state);
  lua_setglobal(state, "cc");
  for (const auto open : {openTolua, openNodes, openListeners, openEvents, openDirector}) open(state);
  if (luaL_loadbuffer(state, kPrelude, std::strlen(kPrelude), kPreludeName) != LUA_OK) lua_error(state);
  lua_pushcfunction(state, guarded<collect>);
  lua_call(state, 1, 0);
}

}  // namespace inputbus::lua
