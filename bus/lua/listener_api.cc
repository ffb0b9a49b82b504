#include <algorithm>
#include <array>

#include "bus/lua/api.h"
#include "bus/lua/binding.h"
#include "bus/lua/callbacks.h"
#include "inputbus/core/cocos/downloads.h"
#include "inputbus/core/listeners/event_listener_input.h"
#include "inputbus/core/listeners/event_listener_touch.h"

namespace inputbus::lua {
namespace {

// By EventListener::Type.
constexpr std::array kClasses = {
    "EventListener",         "EventListenerTouchOneByOne", "EventListenerTouchAllAtOnce",
    "EventListenerKeyboard", "EventListenerMouse",         "EventListenerAcceleration",
    "EventListenerFocus",    "EventListenerController",    "EventListenerCustom",
    "EventListenerDevice"};

void pushListener(lua_State* state, const std::shared_ptr<EventListener>& listener) {
  push(state, listener, kClasses.at(static_cast<std::size_t>(listener->getType())));
}

// The callback of the listener at `index` that `matches`, or null.
template <class Matches>
const Callback* findCallback(lua_State* state, int index, const Matches& matches) {
  const EventListener::Type type = read<EventListener>(state, index).getType();
  const auto found = std::ranges::find_if(
      allCallbacks(), [&](const Callback& callback) { return callback.type == type && matches(callback); });
  return found != allCallbacks().end() ? &*found : nullptr;
}

// Gives the listener at `index` the function at `function` as its handler of that name, if it has one.
void setHandler(lua_State* state, int index, std::string_view name, int function) {
  const Callback* callback =
      findCallback(state, index, [name](const Callback& each) { return each.name == name; });
  if (callback == nullptr) return;
  Handler::store(state, index, callback->name, function);
  auto& listener = read<EventListener>(state, index);
  if (!lua_isnil(state, function)) callback->connect(listener, Handler(state, &listener, callback->name));
}

template <class Kind>
int create(lua_State* state) {
  pushListener(state, Kind::create());
  return 1;
}

// These kinds take their callback as they are made, before the handler can know their address.
template <class Kind>
void pushNamedListener(lua_State* state, std::string_view name, const char* className) {
  const auto handler = std::make_shared<Handler>();
  const std::shared_ptr<EventListener> listener = Kind::create(name, [handler](EventCustom* event) {
    (*handler)(event, [](lua_State* caller, int eventIndex) { lua_pushvalue(caller, eventIndex); });
  });
  *handler = Handler(state, listener.get(), kCustomHandler);
  push(state, listener, className);
}

void pushDownloadListener(lua_State* state, std::string_view job) {
  pushNamedListener<EventListenerAssetsManagerEx>(state, job, "EventListenerAssetsManagerEx");
}

int createCustom(lua_State* state) {
  pushCustomListener(state, 2, 3);
  return 1;
}

int createDownload(lua_State* state) {
  luaL_checktype(state, 3, LUA_TFUNCTION);
  pushDownloadListener(state, read<std::string_view>(state, 2));
  setHandler(state, lua_gettop(state), kCustomHandler, 3);
  return 1;
}

int createAcceleration(lua_State* state) {
  luaL_checktype(state, 2, LUA_TFUNCTION);
  pushListener(state, EventListenerAcceleration::create(nullptr));
  setHandler(state, lua_gettop(state), kAccelerationHandler, 2);
  return 1;
}

template <class Kind>
std::shared_ptr<Kind> withTouchLimit(const EventListener& original) {
  auto listener = Kind::create();
  listener->setMaxTouches(static_cast<const Kind&>(original).getMaxTouches());
  return listener;
}

// Pushes a listener with the same settings and no handlers. C++'s clone() would call those of the original.
void pushBlankCopy(lua_State* state, const EventListener& original) {
  using enum EventListener::Type;
  const std::string_view id = original.getListenerID();
  switch (original.getType()) {
    case TOUCH_ONE_BY_ONE: {
      const auto copy = withTouchLimit<EventListenerTouchOneByOne>(original);
      copy->setSwallowTouches(static_cast<const EventListenerTouchOneByOne&>(original).isSwallowTouches());
      return pushListener(state, copy);
    }
    case TOUCH_ALL_AT_ONCE:
      return pushListener(state, withTouchLimit<EventListenerTouchAllAtOnce>(original));
    case KEYBOARD:
      return pushListener(state, EventListenerKeyboard::create());
    case MOUSE:
      return pushListener(state, EventListenerMouse::create());
    case ACCELERATION:
      return pushListener(state, EventListenerAcceleration::create(nullptr));
    case FOCUS:
      return pushListener(state, EventListenerFocus::create());
    case GAME_CONTROLLER:
      return pushListener(state, EventListenerController::create());
    case DEVICE:
      return pushListener(state, EventListenerDevice::create());
    default:
      if (dynamic_cast<const EventListenerAssetsManagerEx*>(&original) != nullptr) {
        return pushDownloadListener(state, id.substr(EventListenerAssetsManagerEx::LISTENER_ID.size()));
      }
      return pushNamedListener<EventListenerCustom>(state, id, "EventListenerCustom");
  }
}

int clone(lua_State* state) {
  const auto& original = read<EventListener>(state, 1);
  lua_settop(state, 1);
  lua_getiuservalue(state, 1, kHandlers);
  pushBlankCopy(state, original);
  read<EventListener>(state, 3).setHitTestEnabled(original.isHitTestEnabled());
  for (lua_pushnil(state); lua_next(state, 2) != 0; lua_pop(state, 1)) {
    setHandler(state, 3, read<std::string_view>(state, 4), 5);
  }
  return 1;
}

int registerScriptHandler(lua_State* state) {
  const int number = read<int>(state, 3);
  const Callback* callback =
      findCallback(state, 1, [number](const Callback& each) { return each.number == number; });
  luaL_argcheck(state, callback != nullptr, 3, "this kind of listener has no such handler");
  luaL_checktype(state, 2, LUA_TFUNCTION);
  setHandler(state, 1, callback->name, 2);
  return 0;
}

// listener.onTouchBegan = function ... end
int assign(lua_State* state) {
  if (lua_type(state, 2) == LUA_TSTRING) setHandler(state, 1, read<std::string_view>(state, 2), 3);
  return setOwnField(state);
}

int finalize(lua_State* state) {
  const std::shared_ptr<EventListener>& listener = checkBox<ListenerBox>(state, 1).object;
  if (listener && listener->isRegistered()) {
    const Node* node = listener->getAssociatedNode();
    EventDispatcher* home = node != nullptr ? node->getEventDispatcher() : &Runtime::of(state).dispatcher();
    if (home->isDispatchThread()) home->removeEventListener(listener);
  }
  return emptyBox<ListenerBox>(state);
}

template <class Kind>
int takeTouch(lua_State* state) {
  auto& listener = read<Kind>(state, 1);
  const Touch touch = read<Touch>(state, 2);
  return results(state, isLatestTouch(state, 2) && listener.takeTouch(&touch));
}

void defineHandlerConstants(lua_State* state) {
  lua_getglobal(state, "cc");
  lua_newtable(state);
  for (const Callback& callback : allCallbacks()) setField(state, callback.constant, callback.number);
  lua_setfield(state, -2, "Handler");
  lua_pop(state, 1);
}

}  // namespace

void pushCustomListener(lua_State* state, int name, int function) {
  luaL_checktype(state, function, LUA_TFUNCTION);
  pushNamedListener<EventListenerCustom>(state, read<std::string_view>(state, name), "EventListenerCustom");
  setHandler(state, lua_gettop(state), kCustomHandler, function);
}

void openListeners(lua_State* state) {
  using OneByOne = EventListenerTouchOneByOne;
  using AllAtOnce = EventListenerTouchAllAtOnce;
  const auto defineKind = [state](const char* name, const Methods& methods) {
    defineClass(state, name, "EventListener", methods);
  };
  defineHandlerConstants(state);
  defineBox<ListenerBox>(state, finalize, guarded<assign>);
  defineClass(state, "EventListener", nullptr,
              {
                  {"registerScriptHandler", guarded<registerScriptHandler>},
                  {"clone", guarded<clone>},
                  {"checkAvailable", method<&EventListener::checkAvailable>},
                  {"getType", method<&EventListener::getType>},
                  {"getListenerID", method<&EventListener::getListenerID>},
                  {"setEnabled", method<&EventListener::setEnabled>},
                  {"isEnabled", method<&EventListener::isEnabled>},
                  {"isPaused", method<&EventListener::isPaused>},
                  {"isRegistered", method<&EventListener::isRegistered>},
                  {"getFixedPriority", method<&EventListener::getFixedPriority>},
                  {"getAssociatedNode", method<&EventListener::getAssociatedNode>},
                  {"setHitTestEnabled", method<&EventListener::setHitTestEnabled>},
                  {"isHitTestEnabled", method<&EventListener::isHitTestEnabled>},
                  {"setName", method<&EventListener::setName>},
                  {"getName", method<&EventListener::getName>},
              });
  defineKind("EventListenerTouchOneByOne", {
                                               {"create", guarded<create<OneByOne>>},
                                               {"setSwallowTouches", method<&OneByOne::setSwallowTouches>},
                                               {"isSwallowTouches", method<&OneByOne::isSwallowTouches>},
                                               {"setMaxTouches", method<&OneByOne::setMaxTouches>},
                                               {"getMaxTouches", method<&OneByOne::getMaxTouches>},
                                               {"takeTouch", guarded<takeTouch<OneByOne>>},
                                           });
  defineKind("EventListenerTouchAllAtOnce", {
                                                {"create", guarded<create<AllAtOnce>>},
                                                {"setMaxTouches", method<&AllAtOnce::setMaxTouches>},
                                                {"getMaxTouches", method<&AllAtOnce::getMaxTouches>},
                                                {"takeTouch", guarded<takeTouch<AllAtOnce>>},
                                            });
  defineKind("EventListenerKeyboard", {{"create", guarded<create<EventListenerKeyboard>>}});
  defineKind("EventListenerMouse", {{"create", guarded<create<EventListenerMouse>>}});
  defineKind("EventListenerAcceleration", {{"create", guarded<createAcceleration>}});
  defineKind("EventListenerFocus", {{"create", guarded<create<EventListenerFocus>>}});
  defineKind("EventListenerController", {{"create", guarded<create<EventListenerController>>}});
  defineKind("EventListenerDevice", {{"create", guarded<create<EventListenerDevice>>}});
  defineKind("EventListenerCustom", {{"create", guarded<createCustom>}});
  defineKind("EventListenerAssetsManagerEx", {{"create", guarded<createDownload>}});
}

}  // namespace inputbus::lua
