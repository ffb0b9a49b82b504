#include "bus/lua/objects.h"

namespace inputbus::lua {
namespace {

constexpr const char* kClassesKey = "inputbus.classes";
constexpr const char* kMark = "inputbus.object";

void pushClass(lua_State* state, const char* name) {
  pushRegistryTable(state, kClassesKey);
  lua_getfield(state, -1, name);
  lua_remove(state, -2);
}

bool isObject(lua_State* state, int index) {
  if (lua_type(state, index) != LUA_TUSERDATA || luaL_getmetafield(state, index, kMark) == LUA_TNIL)
    return false;
  lua_pop(state, 1);
  return true;
}

int getField(lua_State* state) {
  for (const Slot slot : {kFields, kClass}) {
    lua_getiuservalue(state, 1, slot);
    lua_pushvalue(state, 2);
    if (lua_gettable(state, -2) != LUA_TNIL) break;
  }
  return 1;
}

int getPeer(lua_State* state) {
  luaL_argexpected(state, isObject(state, 1), 1, "object");
  lua_getiuservalue(state, 1, kFields);
  return 1;
}

int setPeer(lua_State* state) {
  luaL_argexpected(state, isObject(state, 1), 1, "object");
  luaL_checktype(state, 2, LUA_TTABLE);
  lua_settop(state, 2);
  lua_setiuservalue(state, 1, kFields);
  return 0;
}

int getTypeName(lua_State* state) {
  if (isObject(state, 1)) {
    lua_getiuservalue(state, 1, kClass);
    lua_getfield(state, -1, ".classname");
  } else {
    lua_pushstring(state, luaL_typename(state, 1));
  }
  return 1;
}

}  // namespace

void pushRegistryTable(lua_State* state, const char* name, const char* mode) {
  if (luaL_getsubtable(state, LUA_REGISTRYINDEX, name) != 0 || mode == nullptr) return;
  pushWeakMetatable(state, mode);
  lua_setmetatable(state, -2);
}

void pushWeakMetatable(lua_State* state, const char* mode) {
  lua_createtable(state, 0, 1);
  lua_pushstring(state, mode);
  lua_setfield(state, -2, "__mode");
}

void defineClass(lua_State* state, const char* name, const char* base, const Methods& methods) {
  const int top = lua_gettop(state);
  lua_getglobal(state, "cc");
  pushRegistryTable(state, kClassesKey);
  lua_newtable(state);
  for (const luaL_Reg& method : methods) {
    lua_pushstring(state, name);
    lua_pushcclosure(state, method.func, 1);
    lua_setfield(state, -2, method.name);
  }
  lua_pushfstring(state, "cc.%s", name);
  lua_setfield(state, -2, ".classname");
  if (base != nullptr) {
    lua_createtable(state, 0, 1);
    pushClass(state, base);
    lua_setfield(state, -2, "__index");
    lua_setmetatable(state, -2);
  }
  lua_pushvalue(state, -1);
  lua_setfield(state, top + 1, name);
  lua_setfield(state, top + 2, name);
  lua_settop(state, top);
}

int setOwnField(lua_State* state) {
  lua_settop(state, 3);
  lua_getiuservalue(state, 1, kFields);
  lua_insert(state, 2);
  lua_settable(state, 2);
  return 0;
}

void openTolua(lua_State* state) {
  const luaL_Reg functions[] = {{"getpeer", getPeer}, {"setpeer", setPeer}, {"type", getTypeName}, {}};
  lua_newtable(state);
  luaL_setfuncs(state, functions, 0);
  lua_setglobal(state, "tolua");
}

void defineMetatable(lua_State* state, const char* name, lua_CFunction finalize, lua_CFunction assign) {
  const luaL_Reg functions[] = {{"__index", getField}, {"__newindex", assign}, {"__gc", finalize}, {}};
  luaL_newmetatable(state, name);
  luaL_setfuncs(state, functions, 0);
  // __metatable keeps these functions from scripts, so they need not check their first argument.
  for (const char* key : {"__metatable", kMark}) {
    lua_pushstring(state, name);
    lua_setfield(state, -2, key);
  }
  lua_pop(state, 1);
}

void finishObject(lua_State* state, const char* boxName, const char* className) {
  for (const Slot slot : {kFields, kHandlers}) {
    lua_newtable(state);
    lua_setiuservalue(state, -2, slot);
  }
  pushClass(state, className);
  lua_setiuservalue(state, -2, kClass);
  luaL_setmetatable(state, boxName);
}

}  // namespace inputbus::lua
