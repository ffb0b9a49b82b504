#include "bus/lua/printer.h"

#include <algorithm>
#include <new>
#include <utility>

namespace inputbus::lua {
namespace {

ssize_t append(void* text, const char* bytes, std::size_t size) noexcept {
  try {
    static_cast<std::string*>(text)->append(bytes, size);
    return static_cast<ssize_t>(size);
  } catch (const std::bad_alloc&) {
    return 0;
  }
}

}  // namespace

void Printer::install(lua_State* state, lua_CFunction callPrint) {
  if (!_sink) return;
  _file.reset(fopencookie(&_pending, "w", {.write = append}));
  if (!_file) throw std::bad_alloc();
  std::setvbuf(_file.get(), nullptr, _IONBF, 0);
  lua_getglobal(state, LUA_IOLIBNAME);
  lua_getfield(state, -1, "stdout");
  static_cast<luaL_Stream*>(lua_touserdata(state, -1))->f = _file.get();
  lua_pop(state, 2);
  lua_register(state, "print", callPrint);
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
  _pending.append(line).push_back('\n');
  flush();
  return 0;
}

void Printer::flush() {
  if (!_file) return;
  std::fflush(_file.get());
  const std::string text = std::exchange(_pending, {});
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    _sink(std::string_view(text).substr(start, end - start));
    start = end + 1;
  }
}

}  // namespace inputbus::lua
