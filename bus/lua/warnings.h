#pragma once

#include <memory>
#include <string>
#include <unordered_set>

#include "input/system/rate_limit.h"

namespace spdlog {
class logger;
}

namespace inputbus::lua {

// Logs each warning about a script once. For the dispatch thread.
class Warnings {
 public:
  // Null logs to standard error.
  explicit Warnings(std::shared_ptr<spdlog::logger> logger);

  // Users' text must be quoted first.
  void add(const std::string& message);

 private:
  std::shared_ptr<spdlog::logger> _logger;
  std::unordered_set<std::string> _logged;
  detail::RateLimit _limit{20, std::chrono::seconds(1)};  // For messages that keep changing.
};

}  // namespace inputbus::lua
