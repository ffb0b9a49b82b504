#include "bus/dispatch/bus_log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <exception>
#include <utility>

namespace inputbus::detail {
namespace {

std::shared_ptr<spdlog::logger> standardErrorLogger() {
  return std::make_shared<spdlog::logger>("inputbus", std::make_shared<spdlog::sinks::stderr_sink_mt>());
}

std::string describeCurrentException() {
  try {
    throw;
  } catch (const std::exception& error) {
    return BusLog::quote(error.what());
  } catch (...) {
    return "something that is no std::exception";
  }
}

}  // namespace

BusLog::BusLog(std::shared_ptr<spdlog::logger> logger)
    : _logger(logger ? std::move(logger) : standardErrorLogger()) {}

std::string BusLog::quote(std::string_view text) { return fmt::format("{:?}", text); }

void BusLog::listenerThrew(std::string_view producer, std::string_view eventName) {
  write(_exceptions, fmt::format("a listener threw {} on event {} from producer {}",
                                 describeCurrentException(), quote(eventName), quote(producer)));
}

void BusLog::dropped(std::string_view producer, std::string_view what) {
  write(_drops, fmt::format("device {}: dropped {}", quote(producer), what));
}

void BusLog::overflowed(std::string_view producer) {
  write(
      _overflows,
      fmt::format(
          "device {}: overflow, presses alone filled its lane because the listeners fell behind; its stream "
          "was reset, its touches cancelled and its keys released",
          quote(producer)));
}

void BusLog::stalled(std::string_view culprit, std::chrono::milliseconds time) {
  write(_stalls, fmt::format("{} has held the dispatch thread for {} ms", culprit, time.count()));
}

void BusLog::leftInQueue(std::size_t events) {
  _logger->warn("dropped {} queued events: the bus was destroyed before stop() or pump() dispatched them",
                events);
}

void BusLog::missed(std::string_view line) { _logger->warn(line); }

void BusLog::sourceWarning(std::string_view message) { write(_sources, std::string(message)); }

void BusLog::fatal(std::string_view message) {
  _logger->critical(message);
  _logger->flush();
  std::terminate();
}

void BusLog::write(Topic& topic, std::string line) {
  {
    const std::lock_guard lock(_mutex);
    if (!topic.limit.allows()) return;
    if (const std::size_t count = topic.limit.takeLeftOut())
      line += fmt::format(" ({} like it were left out)", count);
  }
  _logger->log(topic.isError ? spdlog::level::err : spdlog::level::warn, line);
}

}  // namespace inputbus::detail
