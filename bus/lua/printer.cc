#include "bus/lua/printer.h"

#include <new>
#include <utility>

namespace inputbus::lua {

bool Printer::install(lua_State* state, const char* name) {
  if (!_sink) return false;
  _file.reset(fopencookie(this, "w", {.write = write}));
  if (!_file) throw std::bad_alloc();
  std::setvbuf(_file.get(), nullptr, _IONBF, 0);
  lua_getglobal(state, LUA_IOLIBNAME);
  lua_getfield(state, -1, name);
  static_cast<luaL_Stream*>(lua_touserdata(state, -1))->f = _file.get();
  lua_pop(state, 2);
  return true;
}

int Printer::print(lua_State* state) {
  std::string line;
  for (int index = 1, count = lua_gettop(state); index <= count; ++index) {
    std::size_t size = 0;
    const char* text = luaL_tolstring(state, index, &size);
    line.append(index > 1 ? "\t" : "").append(text, size);
    lua_pop(state, 1);
  }
  std::fflush(_file.get());
  append(line += '\n');
  return 0;
}

void Printer::flush() {
  if (!_file) return;
  std::fflush(_file.get());
  if (!_unfinished.empty()) append("\n");
}

// No exception may pass through stdio, so the script sees a write that failed.
ssize_t Printer::write(void* printer, const char* bytes, std::size_t size) noexcept {
  try {
    static_cast<Printer*>(printer)->append({bytes, size});
    return static_cast<ssize_t>(size);
  } catch (...) {
    return 0;
  }
}

void Printer::append(std::string_view text) {
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    _sink(std::exchange(_unfinished, {}).append(text.substr(0, end)));
    text.remove_prefix(end + 1);
  }
  _unfinished += text;
}

}  // namespace inputbus::lua
