#pragma once

#include <lua5.4/lua.hpp>

namespace inputbus::lua {

// Opens the standard libraries and all of the parts below, and runs the prelude.
void openApi(lua_State* state);

// Each adds its classes or constants to the global `cc`.
void openConstants(lua_State* state);
void openDirector(lua_State* state);
void openEvents(lua_State* state);
void openListeners(lua_State* state);
void openNodes(lua_State* state);

// Pushes a new custom listener whose handler is the function at `function`.
void pushCustomListener(lua_State* state, int name, int function);

// The files of prelude/, as one chunk.
extern const char* const kPrelude;

}  // namespace inputbus::lua
