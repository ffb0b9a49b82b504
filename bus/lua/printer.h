#pragma once

#include <cstdio>
#include <functional>
#include <lua5.4/lua.hpp>
#include <memory>
#include <string>
#include <string_view>

namespace inputbus::lua {

// Turns what a script writes to standard output into lines for its host. For the dispatch thread.
class Printer {
 public:
  using Sink = std::function<void(std::string_view line)>;

  explicit Printer(Sink sink) : _sink(std::move(sink)) {}
  Printer(const Printer&) = delete;
  Printer& operator=(const Printer&) = delete;

  // Takes over `print` and `io.stdout`, if there is a sink. It must outlive the state.
  // `callPrint` must call print().
  void install(lua_State* state, lua_CFunction callPrint);

  // Lua's `print`.
  int print(lua_State* state);

  // Hands over what has been written, an unfinished line too.
  void flush();

 private:
  Sink _sink;
  std::string _pending;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> _file{nullptr, std::fclose};  // Writes to _pending.
};

}  // namespace inputbus::lua
