#include "bus/lua/values.h"

#include <cmath>
#include <limits>

namespace inputbus::lua {
namespace {

float readMember(lua_State* state, int index, const char* key) {
  luaL_checktype(state, index, LUA_TTABLE);
  lua_getfield(state, index, key);
  int isNumber = 0;
  const lua_Number value = lua_tonumberx(state, -1, &isNumber);
  if (isNumber == 0) luaL_argerror(state, index, lua_pushfstring(state, "its '%s' is not a number", key));
  lua_pop(state, 1);
  return static_cast<float>(value);
}

}  // namespace

template <>
bool Reader<bool>::read(lua_State* state, int index) {
  luaL_checkany(state, index);
  return lua_toboolean(state, index) != 0;
}

// A fraction is cut off, as cocos2d-x does.
template <>
int Reader<int>::read(lua_State* state, int index) {
  const lua_Number value = luaL_checknumber(state, index);
  const bool fits = value >= std::numeric_limits<int>::min() && value <= std::numeric_limits<int>::max();
  luaL_argcheck(state, fits, index, "number out of range");
  return static_cast<int>(value);
}

template <>
float Reader<float>::read(lua_State* state, int index) {
  return static_cast<float>(luaL_checknumber(state, index));
}

template <>
std::string_view Reader<std::string_view>::read(lua_State* state, int index) {
  std::size_t size = 0;
  const char* text = luaL_checklstring(state, index, &size);
  return {text, size};
}

template <>
std::string Reader<std::string>::read(lua_State* state, int index) {
  return std::string(Reader<std::string_view>::read(state, index));
}

template <>
Vec2 Reader<Vec2>::read(lua_State* state, int index) {
  return {readMember(state, index, "x"), readMember(state, index, "y")};
}

template <>
Size Reader<Size>::read(lua_State* state, int index) {
  return {readMember(state, index, "width"), readMember(state, index, "height")};
}

void push(lua_State* state, double value) {
  constexpr double kLargestExact = 0x1p53;
  if (std::abs(value) <= kLargestExact && value == std::trunc(value)) {
    lua_pushinteger(state, static_cast<lua_Integer>(value));
  } else {
    lua_pushnumber(state, value);
  }
}

void push(lua_State* state, std::string_view text) { lua_pushlstring(state, text.data(), text.size()); }

void push(lua_State* state, const Vec2& point) {
  lua_createtable(state, 0, 2);
  setField(state, "x", point.x);
  setField(state, "y", point.y);
}

void push(lua_State* state, const Size& size) {
  lua_createtable(state, 0, 2);
  setField(state, "width", size.width);
  setField(state, "height", size.height);
}

void push(lua_State* state, const Rect& rect) {
  push(state, rect.origin);
  setField(state, "width", rect.size.width);
  setField(state, "height", rect.size.height);
}

}  // namespace inputbus::lua
