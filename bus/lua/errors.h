#pragma once

#include <atomic>
#include <cstddef>
#include <lua5.4/lua.hpp>
#include <memory>
#include <string>
#include <unordered_map>

namespace spdlog {
class logger;
}

namespace inputbus::lua {

// The chunk name of the prelude. An error in it is the fault of its caller.
inline constexpr const char* kPreludeName = "=cc";

// A message handler for lua_pcall. Makes any error value a string that starts with "FILE:LINE:".
int locateError(lua_State* state);

// The message that a failed load left on the stack, with the file's whole name in it.
std::string describeLoadError(lua_State* state, const std::string& name);

// Counts and logs the errors of handlers. One that repeats is logged ten times, and then at each power of
// ten. For the dispatch thread, but for count().
class ErrorLog {
 public:
  explicit ErrorLog(std::shared_ptr<spdlog::logger> logger);

  void add(std::string message);
  std::size_t count() const { return _count.load(std::memory_order_relaxed); }

 private:
  std::shared_ptr<spdlog::logger> _logger;
  std::unordered_map<std::string, std::size_t> _repeats;
  std::atomic<std::size_t> _count = 0;  // Orders nothing.
};

}  // namespace inputbus::lua
