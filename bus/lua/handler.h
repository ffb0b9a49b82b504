#pragma once

#include <functional>
#include <memory>

#include "bus/lua/runtime.h"

namespace inputbus::lua {

// Calls the function that a node or a listener has under a name. It owns nothing, and does nothing once the
// function or the script has gone. For the dispatch thread.
class Handler {
 public:
  // Pushes the arguments. `event` is the stack index of the event, if there is one.
  using Arguments = std::function<void(lua_State*, int event)>;

  Handler() = default;

  // `owner` is the Node* or the EventListener*, and `name` a literal.
  Handler(lua_State* state, const void* owner, const char* name)
      : _runtime(Runtime::of(state).weak_from_this()), _owner(owner), _name(name) {}

  // Sets the function of the object at `object` to the value at `function`, which may be nil.
  static void store(lua_State* state, int object, const char* name, int function);

  // Whether it returned something other than nil, false or 0. Its error is thrown as a LuaError.
  bool operator()(Event* event, const Arguments& pushArguments) const;

 private:
  std::weak_ptr<Runtime> _runtime;
  const void* _owner = nullptr;
  const char* _name = nullptr;
};

}  // namespace inputbus::lua
