#include "bus/dispatch/bus_log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <exception>
#include <utility>

#include "inputbus/core/base/printable.h"

namespace inputbus::detail {
namespace {

std::shared_ptr<spdlog::logger> standardErrorLogger() {
  return std::make_shared<spdlog::logger>("inputbus", std::make_shared<spdlog::sinks::stderr_sink_mt>());
}

std::string describeCurrentException() {
  try {
    throw;
  } catch (const std::exception& error) {
    return quote(error.what());
  } catch (...) {
    return "something that is no std::exception";
  }
}

}  // namespace

BusLog::BusLog(std::shared_ptr<spdlog::logger> logger)
    : _logger(logger ? std::move(logger) : standardErrorLogger()) {}

void BusLog::write(Topic topic, std::string line) {
  {
    const Lock lock(_mutex);
    RateLimit& limit = _limits.try_emplace(topic, 20, std::chrono::seconds(1)).first->second;
    if (!limit.allows()) return;
    if (const std::size_t count = limit.takeLeftOut())
      line += fmt::format(" ({} like it were left out)", count);
  }
  _logger->log(topic == Topic::Exceptions ? spdlog::level::err : spdlog::level::warn, line);
}

void BusLog::listenerThrew(Lane& lane, std::string_view eventName) {
  lane.counters.exceptions.add();
  write(Topic::Exceptions,
        fmt::format("a listener threw {} on event {} from producer {}", describeCurrentException(),
                    quote(eventName), quote(lane.device.name)));
}

}  // namespace inputbus::detail
