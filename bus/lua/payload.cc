#include "bus/lua/payload.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include <utility>
#include <vector>

#include "bus/lua/values.h"

namespace inputbus::lua {
namespace {

using Json = nlohmann::json;

constexpr int kMaxDepth = 128;

// A small table can unfold to a huge tree, if it holds the same table many times.
constexpr std::size_t kMaxTreeBytes = std::size_t{16} << 20U;

// What C++ listeners see of a function, a node, or a table that is no JSON.
struct OpaqueValue {};

template <class Number>
void pushNumber(lua_State* state, Number value) {
  if constexpr (std::is_integral_v<Number>) {
    if (std::in_range<lua_Integer>(value)) return lua_pushinteger(state, static_cast<lua_Integer>(value));
  }
  lua_pushnumber(state, static_cast<lua_Number>(value));
}

template <class... Numbers>
bool pushNumberPayload(lua_State* state, const EventCustom& event) {
  const auto pushIfThere = [state](const auto* value) {
    if (value != nullptr) pushNumber(state, *value);
    return value != nullptr;
  };
  return (pushIfThere(event.getPayload<Numbers>()) || ...);
}

void pushJson(lua_State* state, const Json& value, int depth) {
  if (value.is_structured()) {
    if (depth == kMaxDepth) luaL_error(state, "a payload is nested more than %d deep", kMaxDepth);
    luaL_checkstack(state, 4, nullptr);
  }
  switch (value.type()) {
    case Json::value_t::array:
      return pushList(state, value, [&](const Json& item) { pushJson(state, item, depth + 1); });
    case Json::value_t::object:
      lua_newtable(state);
      for (const auto& [key, member] : value.get_ref<const Json::object_t&>()) {
        push(state, key);
        pushJson(state, member, depth + 1);
        lua_rawset(state, -3);
      }
      return;
    case Json::value_t::string:
      return push(state, value.get_ref<const std::string&>());
    case Json::value_t::boolean:
      return push(state, value.get<bool>());
    case Json::value_t::number_integer:
      return pushNumber(state, value.get<std::int64_t>());
    case Json::value_t::number_unsigned:
      return pushNumber(state, value.get<std::uint64_t>());
    case Json::value_t::number_float:
      return pushNumber(state, value.get<double>());
    default:
      return lua_pushnil(state);
  }
}

// Runs no metamethod. It gives up, with values left on the stack, at the first thing that JSON cannot hold.
class TreeBuilder {
 public:
  explicit TreeBuilder(lua_State* state) : _state(state) {}

  bool build(int index, Json& tree) {
    if (!spend(sizeof(Json))) return false;
    switch (lua_type(_state, index)) {
      case LUA_TBOOLEAN:
        tree = lua_toboolean(_state, index) != 0;
        return true;
      case LUA_TNUMBER:
        tree = lua_isinteger(_state, index) != 0 ? Json(lua_tointeger(_state, index))
                                                 : Json(lua_tonumber(_state, index));
        return true;
      case LUA_TSTRING:
        if (!spend(lua_rawlen(_state, index))) return false;
        tree = read<std::string>(_state, index);
        return true;
      case LUA_TTABLE:
        return enter(index) && (isList(index) ? buildList(index, tree) : buildObject(index, tree)) && leave();
      default:
        return false;
    }
  }

 private:
  bool spend(std::size_t bytes) {
    _bytes += bytes;
    return _bytes <= kMaxTreeBytes;
  }

  bool enter(int table) {
    const void* address = lua_topointer(_state, table);
    if (_path.size() == kMaxDepth || std::ranges::count(_path, address) != 0) return false;
    _path.push_back(address);
    return lua_checkstack(_state, 4) != 0;
  }

  bool leave() {
    _path.pop_back();
    return true;
  }

  // Whether its keys are 1 to N, and there is at least one.
  bool isList(int table) {
    const int top = lua_gettop(_state);
    lua_Integer count = 0;
    lua_Integer largest = 0;
    for (lua_pushnil(_state); lua_next(_state, table) != 0; lua_pop(_state, 1), ++count) {
      if (lua_isinteger(_state, -2) == 0 || lua_tointeger(_state, -2) < 1) {
        lua_settop(_state, top);
        return false;
      }
      largest = std::max(largest, lua_tointeger(_state, -2));
    }
    return count > 0 && count == largest;
  }

  bool buildList(int table, Json& tree) {
    tree = Json::array();
    for (lua_Integer key = 1; lua_rawgeti(_state, table, key) != LUA_TNIL; ++key, lua_pop(_state, 1)) {
      if (!build(lua_gettop(_state), tree.emplace_back())) return false;
    }
    lua_pop(_state, 1);
    return true;
  }

  bool buildObject(int table, Json& tree) {
    tree = Json::object();
    for (lua_pushnil(_state); lua_next(_state, table) != 0; lua_pop(_state, 1)) {
      const bool isInteger = lua_isinteger(_state, -2) != 0;
      if (!isInteger && lua_type(_state, -2) != LUA_TSTRING) return false;
      const std::string key =
          isInteger ? std::to_string(lua_tointeger(_state, -2)) : read<std::string>(_state, -2);
      if (!spend(sizeof(key) + key.size()) || tree.contains(key)) return false;
      if (!build(lua_gettop(_state), tree[key])) return false;
    }
    return true;
  }

  lua_State* _state;
  std::vector<const void*> _path;
  std::size_t _bytes = 0;
};

void setNumber(EventCustom& event, lua_State* state, int index) {
  if (lua_isinteger(state, index) == 0) return event.setPayload(lua_tonumber(state, index));
  const std::int64_t value = lua_tointeger(state, index);
  if (std::in_range<int>(value)) return event.setPayload(static_cast<int>(value));
  event.setPayload(value);
}

}  // namespace

void pushPayload(lua_State* state, const EventCustom& event) {
  if (const auto* tree = event.getPayload<Json>()) {
    pushJson(state, *tree, 0);
  } else if (const auto* text = event.getPayload<std::string>()) {
    push(state, *text);
  } else if (const auto* flag = event.getPayload<bool>()) {
    push(state, *flag);
  } else if (!pushNumberPayload<int, double, long, float, unsigned, unsigned long, long long,
                                unsigned long long, short, unsigned short, signed char, unsigned char>(
                 state, event)) {
    lua_pushnil(state);
  }
}

void setPayload(EventCustom& event, lua_State* state, int index) {
  switch (lua_type(state, index)) {
    case LUA_TNIL:
      if (event.hasPayload()) event = EventCustom(event.getEventName());
      return;
    case LUA_TBOOLEAN:
      return event.setPayload(lua_toboolean(state, index) != 0);
    case LUA_TNUMBER:
      return setNumber(event, state, index);
    case LUA_TSTRING:
      return event.setPayload(read<std::string>(state, index));
    default:
      break;
  }
  const int top = lua_gettop(state);
  Json tree;
  const bool isJson = TreeBuilder(state).build(index, tree);
  lua_settop(state, top);
  if (isJson) return event.setPayload(std::move(tree));
  event.setPayload(OpaqueValue{});
}

}  // namespace inputbus::lua
