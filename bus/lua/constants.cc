#include <string>

#include "bus/json/event_names.h"
#include "bus/lua/api.h"
#include "bus/lua/values.h"
#include "inputbus/core/events/controller.h"
#include "inputbus/core/events/key_code.h"

// The constants whose names C++ already has as text. The prelude has the rest.
namespace inputbus::lua {
namespace {

void pushKeyCodes(lua_State* state) {
  lua_newtable(state);
  for (int code = 0; code <= static_cast<int>(KeyCode::Play); ++code) {
    setField(state, std::string(toString(static_cast<KeyCode>(code))).c_str(), code);
  }
}

void pushControllerKeys(lua_State* state) {
  lua_newtable(state);
  for (int code = Controller::JOYSTICK_LEFT_X; code <= Controller::BUTTON_PAUSE; ++code) {
    setField(state, std::string(controllerKeyName(code)).c_str(), code);
  }
}

}  // namespace

void openConstants(lua_State* state) {
  lua_getglobal(state, "cc");
  pushKeyCodes(state);
  lua_setfield(state, -2, "KeyCode");
  pushControllerKeys(state);
  lua_setfield(state, -2, "ControllerKey");
  lua_pop(state, 1);
}

}  // namespace inputbus::lua
