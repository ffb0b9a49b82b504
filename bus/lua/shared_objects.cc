#include "bus/lua/shared_objects.h"

#include <algorithm>

#include "inputbus/core/cocos/layer.h"
#include "inputbus/core/scene/scene.h"

namespace inputbus::lua {
namespace {

constexpr const char* kPinned = "inputbus.pinned";  // From an address to its object.

// How many more objects may be made before the next sweep: one for each KiB that survived the last, so
// that a sweep costs a constant for each object.
constexpr const char* kAllowance = "inputbus.allowance";
constexpr lua_Integer kMinAllowance = 1024;

void setAllowance(lua_State* state, lua_Integer objects) {
  lua_pushinteger(state, objects);
  lua_setfield(state, LUA_REGISTRYINDEX, kAllowance);
}

void spendAllowance(lua_State* state) {
  lua_getfield(state, LUA_REGISTRYINDEX, kAllowance);
  const lua_Integer left = luaL_opt(state, lua_tointeger, -1, kMinAllowance);
  lua_pop(state, 1);
  setAllowance(state, left - 1);
  if (left <= 0) sweep(state);
}

template <class Box>
void pushShared(lua_State* state, decltype(Box::object) object, const char* className) {
  const void* address = object.get();
  if (pushKnown(state, address) || address == nullptr) return;
  lua_pop(state, 1);
  pushObject<Box>(state, className).object = std::move(object);
  pushRegistryTable(state, kPinned);
  lua_pushvalue(state, -2);
  lua_rawsetp(state, -2, address);
  lua_pop(state, 1);
  spendAllowance(state);
}

const char* classOf(const Node* node) {
  if (dynamic_cast<const Scene*>(node) != nullptr) return "Scene";
  if (dynamic_cast<const Camera*>(node) != nullptr) return "Camera";
  return dynamic_cast<const Layer*>(node) != nullptr ? "Layer" : "Node";
}

// Who in C++ keeps an object alive, apart from its box.
struct Ownership {
  const Node* owner = nullptr;
  bool hasOtherOwners = false;
};

Ownership ownershipOf(lua_State* state, int index) {
  const auto describe = [](const Node* owner, long uses) {
    return Ownership{owner, uses > (owner != nullptr ? 2 : 1)};
  };
  if (const auto* node = testBox<NodeBox>(state, index)) {
    return describe(node->object->getParent(), node->object.use_count());
  }
  const auto& listener = checkBox<ListenerBox>(state, index).object;
  return describe(listener->getAssociatedNode(), listener.use_count());
}

// Pushes an ephemeron table from each owner to the set of objects that it owns. What the host owns is under
// the table of pinned objects, which always lives.
void pushOwners(lua_State* state, int pinned) {
  lua_newtable(state);
  pushWeakMetatable(state, "k");
  lua_setmetatable(state, -2);
  const int owners = lua_gettop(state);
  for (lua_pushnil(state); lua_next(state, pinned) != 0; lua_settop(state, owners + 1)) {
    const int object = owners + 2;
    const Ownership ownership = ownershipOf(state, object);
    if (ownership.owner == nullptr && !ownership.hasOtherOwners) continue;
    if (ownership.hasOtherOwners || !pushKnown(state, ownership.owner)) lua_pushvalue(state, pinned);
    lua_pushvalue(state, -1);
    if (lua_rawget(state, owners) == LUA_TNIL) {
      lua_newtable(state);
      lua_pushvalue(state, -3);
      lua_pushvalue(state, -2);
      lua_rawset(state, owners);
    }
    lua_pushvalue(state, object);
    lua_pushboolean(state, 1);
    lua_rawset(state, -3);
  }
}

// While it lives, Lua collects only on request, so no finalizer runs while the owners are being listed.
class SweepScope {
 public:
  SweepScope(lua_State* state, int pinned)
      : _state(state), _pinned(pinned), _wasRunning(lua_gc(state, LUA_GCISRUNNING) != 0) {
    lua_gc(state, LUA_GCSTOP);
  }
  SweepScope(const SweepScope&) = delete;
  SweepScope& operator=(const SweepScope&) = delete;
  ~SweepScope() {
    lua_pushnil(_state);
    lua_setmetatable(_state, _pinned);
    if (_wasRunning) lua_gc(_state, LUA_GCRESTART);
  }

 private:
  lua_State* _state;
  int _pinned;
  bool _wasRunning;
};

}  // namespace

void push(lua_State* state, Node* node, const char* className) {
  pushShared<NodeBox>(state, node != nullptr ? node->weak_from_this().lock() : nullptr,
                      className != nullptr ? className : classOf(node));
}

void push(lua_State* state, const std::shared_ptr<EventListener>& listener, const char* className) {
  pushShared<ListenerBox>(state, listener, className);
}

bool pushKnown(lua_State* state, const void* address) {
  pushRegistryTable(state, kPinned);
  const bool isKnown = lua_rawgetp(state, -1, address) != LUA_TNIL;
  lua_remove(state, -2);
  return isKnown;
}

void sweep(lua_State* state) {
  if (lua_gc(state, LUA_GCISRUNNING) < 0) return;  // Inside a finalizer.
  luaL_checkstack(state, LUA_MINSTACK, nullptr);
  pushRegistryTable(state, kPinned);
  const int pinned = lua_gettop(state);
  {
    const SweepScope scope(state, pinned);
    pushOwners(state, pinned);
    pushWeakMetatable(state, "v");
    lua_setmetatable(state, pinned);
    lua_gc(state, LUA_GCCOLLECT);
  }
  lua_settop(state, pinned - 1);
  setAllowance(state, std::max<lua_Integer>(kMinAllowance, lua_gc(state, LUA_GCCOUNT)));
}

}  // namespace inputbus::lua
