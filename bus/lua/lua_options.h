#pragma once

#include <functional>
#include <memory>
#include <string_view>

namespace spdlog {
class logger;
}

namespace inputbus {

struct LuaOptions {
  // Gets each line that the script writes with `print` or `io.write`. Null leaves them on standard output.
  std::function<void(std::string_view line)> print = nullptr;

  // Gets the errors of the script's handlers; pass Bus::getLogger(). Null logs to standard error.
  std::shared_ptr<spdlog::logger> logger = nullptr;
};

}  // namespace inputbus
