#include "bus/lua/handler.h"

#include <optional>

#include "bus/lua/event_objects.h"
#include "bus/lua/shared_objects.h"
#include "inputbus/bus/lua/lua_script.h"

namespace inputbus::lua {

void Handler::store(lua_State* state, int object, const char* name, int function) {
  if (!lua_isnil(state, function)) luaL_checktype(state, function, LUA_TFUNCTION);
  lua_getiuservalue(state, object, kHandlers);
  lua_pushvalue(state, function);
  lua_setfield(state, -2, name);
  lua_pop(state, 1);
}

bool Handler::operator()(Event* event, const Arguments& pushArguments) const {
  const std::shared_ptr<Runtime> runtime = _runtime.lock();
  if (!runtime) return false;
  bool result = false;
  const std::optional<std::string> error = runtime->protect([&](lua_State* state) {
    // The owner stays on the stack, so that no sweep frees it during the call.
    if (!pushKnown(state, _owner)) return;
    lua_getiuservalue(state, 1, kHandlers);
    std::optional<EventLoan> loan;
    if (event != nullptr) loan.emplace(state, *event);
    const int eventIndex = lua_gettop(state);
    if (lua_getfield(state, 2, _name) == LUA_TNIL) return;
    pushArguments(state, eventIndex);
    lua_call(state, lua_gettop(state) - eventIndex - 1, 1);
    result =
        lua_type(state, -1) == LUA_TNUMBER ? lua_tonumber(state, -1) != 0 : lua_toboolean(state, -1) != 0;
  });
  if (!error) return result;
  runtime->countError();
  throw LuaError(*error);
}

}  // namespace inputbus::lua
