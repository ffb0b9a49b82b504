#include "bus/lua/runtime.h"

#include <new>
#include <utility>

namespace inputbus::lua {
namespace {

// Its payload is a retired runtime, which the dispatch thread then destroys.
constexpr const char* kRetireEvent = "__inputbus_lua_retire";

int runBody(lua_State* state) {
  const auto* body = static_cast<const Runtime::Body*>(lua_touserdata(state, 1));
  lua_settop(state, 0);
  (*body)(state);
  return 0;
}

}  // namespace

// Marks the runtime as busy for as long as it lives.
class Runtime::Entry {
 public:
  explicit Entry(Runtime& runtime) : _runtime(runtime) {
    if (_runtime._depth++ == 0) _runtime._isBusy.store(true);
  }
  Entry(const Entry&) = delete;
  Entry& operator=(const Entry&) = delete;
  ~Entry() {
    if (--_runtime._depth > 0) return;
    _runtime._isBusy.store(false);
    if (_runtime._isRetired.load()) _runtime._isBusy.notify_all();
  }

 private:
  Runtime& _runtime;
};

Runtime::Runtime(Director& director, Printer::Sink print, std::shared_ptr<spdlog::logger> logger)
    : _director(director),
      _directorLifetime(lifetimeOf(dispatcher())),
      _errors(std::move(logger)),
      _printer(std::move(print)),
      _main(luaL_newstate()),
      _running(_main) {
  if (_main == nullptr) throw std::bad_alloc();
  *static_cast<Runtime**>(lua_getextraspace(_main)) = this;
}

Runtime::~Runtime() {
  _isClosing = true;
  lua_close(_main);
}

void Runtime::retire(std::shared_ptr<Runtime> runtime) noexcept {
  runtime->_isRetired.store(true);
  if (!runtime->isDirectorAlive() || runtime->dispatcher().isDispatchThread()) return;
  runtime->_isBusy.wait(true);
  EventDispatcher& dispatcher = runtime->dispatcher();
  try {
    if (dispatcher.dispatchCustomEvent(kRetireEvent, std::move(runtime)) == PostResult::Accepted) return;
  } catch (const std::exception&) {
    // There is no bus.
  }
  // Nothing reaches the thread that its nodes and listeners must die on, so they stay, silent.
  static_cast<void>(new (std::nothrow)
                        std::shared_ptr<Runtime>(std::move(runtime)));  // NOLINT(*-use-after-move)
}

std::optional<std::string> Runtime::protect(const Body& body) {
  const Entry entry(*this);
  if (_isRetired.load()) return std::nullopt;
  lua_State* state = _running;
  if (lua_checkstack(state, 3) == 0) return "stack overflow";
  const int top = lua_gettop(state);
  lua_pushcfunction(state, guarded<locateError>);
  lua_pushcfunction(state, guarded<runBody>);
  lua_pushlightuserdata(state, const_cast<Body*>(&body));
  std::optional<std::string> error;
  if (lua_pcall(state, 1, 0, top + 1) != LUA_OK) {
    error = lua_type(state, -1) == LUA_TSTRING ? lua_tostring(state, -1) : "an unknown error";
  }
  lua_settop(state, top);
  _printer.flush();
  return error;
}

void Runtime::callHandler(const Body& body) {
  const Entry entry(*this);
  if (std::optional<std::string> error = protect(body)) _errors.add(std::move(*error));
}

int Runtime::serve(lua_State* state, lua_CFunction function) {
  if (_isClosing) return luaL_error(state, "the script is being closed");
  if (!isDirectorAlive()) return luaL_error(state, "the Director has been destroyed");
  struct Restore {
    lua_State*& running;
    lua_State* previous;
    ~Restore() { running = previous; }
  } const restore{_running, std::exchange(_running, state)};

  std::string message;
  try {
    return function(state);
  } catch (const std::exception& error) {
    message = error.what();
  } catch (void*) {  // NOLINT(misc-throw-by-value-catch-by-reference): Lua throws a pointer.
    throw;
  } catch (...) {
    message = "a C++ listener threw something that is no std::exception";
  }
  lua_settop(state, 0);
  return luaL_error(state, "%s", message.c_str());
}

}  // namespace inputbus::lua
