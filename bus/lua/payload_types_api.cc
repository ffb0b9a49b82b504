#include <array>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "bus/lua/api.h"
#include "bus/lua/runtime.h"
#include "bus/lua/values.h"
#include "inputbus/bus/json/payload_converters.h"

namespace inputbus::lua {
namespace {

void declareTable(std::string_view name) {
  setPayloadConverter<nlohmann::json>(name, std::identity(), [](const nlohmann::json& data) {
    if (!data.is_structured()) throw std::invalid_argument("it must be an object or an array");
    return data;
  });
}

// cc.setPayloadType("score", "integer")
int setPayloadType(lua_State* state) {
  static constexpr std::array<const char*, 6> kTypes = {"boolean", "integer", "number",
                                                        "string",  "table",   nullptr};
  static constexpr std::array<void (*)(std::string_view), 5> kDeclare = {
      setPayloadConverter<bool>, setPayloadConverter<std::int64_t>, setPayloadConverter<double>,
      setPayloadConverter<std::string>, declareTable};
  const auto name = read<std::string_view>(state, 1);
  kDeclare.at(luaL_checkoption(state, 2, nullptr, kTypes.data()))(name);
  return 0;
}

}  // namespace

void openPayloadTypes(lua_State* state) {
  lua_getglobal(state, "cc");
  lua_pushcfunction(state, guarded<setPayloadType>);
  lua_setfield(state, -2, "setPayloadType");
  lua_pop(state, 1);
}

}  // namespace inputbus::lua
