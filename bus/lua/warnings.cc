#include "bus/lua/warnings.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

namespace inputbus::lua {

constexpr std::size_t kRememberedWarnings = 256;

Warnings::Warnings(std::shared_ptr<spdlog::logger> logger) : _logger(std::move(logger)) {
  if (_logger) return;
  _logger = std::make_shared<spdlog::logger>("inputbus", std::make_shared<spdlog::sinks::stderr_sink_mt>());
}

void Warnings::add(const std::string& message) {
  if (_logged.contains(message) || !_limit.allows()) return;
  if (_logged.size() == kRememberedWarnings) _logged.clear();
  _logged.insert(message);
  _logger->log(spdlog::level::warn, spdlog::string_view_t(message));
}

}  // namespace inputbus::lua
