#include "bus/lua/payload.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include <optional>
#include <unordered_map>
#include <utility>

#include "bus/lua/values.h"
#include "inputbus/bus/json/payload_converters.h"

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

std::string keyOf(lua_State* state, int index) {
  return lua_isinteger(state, index) != 0 ? std::to_string(lua_tointeger(state, index))
                                          : read<std::string>(state, index);
}

// Finds out whether a value is JSON within the limits, in one visit to each table however often it is held.
// It runs no metamethod, and may leave values on the stack.
class TreeCheck {
 public:
  explicit TreeCheck(lua_State* state) : _state(state) {}

  bool passes(int index) { return measure(index, 0).has_value(); }

 private:
  struct Extent {
    std::size_t bytes = sizeof(Json);
    int depth = 0;
  };

  std::optional<Extent> measure(int index, int level) {
    switch (lua_type(_state, index)) {
      case LUA_TBOOLEAN:
      case LUA_TNUMBER:
        return Extent{};
      case LUA_TSTRING:
        return Extent{.bytes = sizeof(Json) + lua_rawlen(_state, index)};
      case LUA_TTABLE: {
        const auto [entry, isNew] = _tables.try_emplace(lua_topointer(_state, index));
        std::optional<Extent>& extent = entry->second;
        if (isNew) extent = measureTable(index, level);
        return extent;
      }
      default:
        return std::nullopt;
    }
  }

  std::optional<Extent> measureTable(int table, int level) {
    if (level == kMaxDepth || lua_checkstack(_state, 4) == 0) return std::nullopt;
    Extent total{.depth = 1};
    for (lua_pushnil(_state); lua_next(_state, table) != 0; lua_pop(_state, 1)) {
      const bool isNamed = lua_type(_state, -2) == LUA_TSTRING;
      if (!isNamed && lua_isinteger(_state, -2) == 0) return std::nullopt;
      const std::optional<Extent> member = measure(lua_gettop(_state), level + 1);
      if (!member) return std::nullopt;
      total.bytes += member->bytes + (isNamed ? lua_rawlen(_state, -2) : 0);
      total.depth = std::max(total.depth, member->depth + 1);
      if (total.bytes > kMaxTreeBytes || total.depth > kMaxDepth) return std::nullopt;
    }
    return total;
  }

  lua_State* _state;
  std::unordered_map<const void*, std::optional<Extent>>
      _tables;  // Empty while it is being measured: a cycle.
};

// Whether the table's keys are 1 to N, and there is at least one.
bool isList(lua_State* state, int table) {
  lua_Integer count = 0;
  lua_Integer largest = 0;
  for (lua_pushnil(state); lua_next(state, table) != 0; lua_pop(state, 1), ++count) {
    if (lua_isinteger(state, -2) == 0 || lua_tointeger(state, -2) < 1) {
      lua_pop(state, 2);
      return false;
    }
    largest = std::max(largest, lua_tointeger(state, -2));
  }
  return count > 0 && count == largest;
}

// For a value that has passed a TreeCheck. False if two keys have the same text, as 1 and "1" do.
bool buildTree(lua_State* state, int index, Json& tree) {
  if (lua_isboolean(state, index)) {
    tree = lua_toboolean(state, index) != 0;
  } else if (lua_isinteger(state, index) != 0) {
    tree = lua_tointeger(state, index);
  } else if (lua_type(state, index) == LUA_TNUMBER) {
    tree = lua_tonumber(state, index);
  } else if (lua_type(state, index) == LUA_TSTRING) {
    tree = read<std::string>(state, index);
  } else {
    luaL_checkstack(state, 4, nullptr);
    tree = isList(state, index) ? Json::array() : Json::object();
    for (lua_pushnil(state); lua_next(state, index) != 0; lua_pop(state, 1)) {
      Json& member = tree.is_array() ? tree[lua_tointeger(state, -2) - 1] : tree[keyOf(state, -2)];
      if (!member.is_null() || !buildTree(state, lua_gettop(state), member)) return false;
    }
  }
  return true;
}

}  // namespace

void pushPayload(lua_State* state, const EventCustom& event) {
  if (Json converted; detail::convertPayload(event, converted)) {
    pushJson(state, converted, 0);
  } else if (const auto* tree = event.getPayload<Json>()) {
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
  if (lua_isnil(state, index)) {
    if (event.hasPayload()) event = EventCustom(event.getEventName());
    return;
  }
  const int top = lua_gettop(state);
  Json tree;
  const bool isJson = TreeCheck(state).passes(index) && buildTree(state, index, tree);
  lua_settop(state, top);
  if (isJson) return detail::setJsonPayload(event, std::move(tree));
  event.setPayload(OpaqueValue{});
}

}  // namespace inputbus::lua
