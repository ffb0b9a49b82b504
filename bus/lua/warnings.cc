#include "bus/lua/warnings.h"

#include <spdlog/logger.h>

#include "bus/dispatch/default_logger.h"

namespace inputbus::lua {

constexpr std::size_t kRememberedWarnings = 256;

Warnings::Warnings(std::shared_ptr<spdlog::logger> logger)
    : _logger(logger ? std::move(logger) : detail::makeDefaultLogger()) {}

void Warnings::add(const std::string& message) {
  if (_logged.contains(message) || !_limit.allows()) return;
  if (_logged.size() == kRememberedWarnings) _logged.clear();
  _logged.insert(message);
  _logger->log(spdlog::level::warn, spdlog::string_view_t(message));
}

}  // namespace inputbus::lua
