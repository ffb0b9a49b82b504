#include "bus/dispatch/bus_log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <exception>
#include <utility>

namespace inputbus::detail {
namespace {

constexpr int kLinesPerSecond = 20;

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
  write(Topic::Exception, fmt::format("a listener threw {} on event {} from producer {}",
                                      describeCurrentException(), quote(eventName), quote(producer)));
}

void BusLog::dropped(std::string_view producer, std::string_view what) {
  write(Topic::Drop, fmt::format("device {}: dropped {}", quote(producer), what));
}

void BusLog::overflowed(std::string_view producer) {
  write(
      Topic::Overflow,
      fmt::format(
          "device {}: overflow, presses alone filled its lane because the listeners fell behind; its stream "
          "was reset, its touches cancelled and its keys released",
          quote(producer)));
}

void BusLog::stalled(std::string_view culprit, std::chrono::milliseconds time) {
  write(Topic::Stall, fmt::format("{} has held the dispatch thread for {} ms", culprit, time.count()));
}

void BusLog::leftInQueue(std::size_t events) {
  _logger->warn("dropped {} queued events: the bus was destroyed before stop() or pump() dispatched them",
                events);
}

void BusLog::missed(std::string_view line) { _logger->warn(line); }

void BusLog::sourceWarning(std::string_view message) { write(Topic::Source, std::string(message)); }

void BusLog::fatal(std::string_view message) {
  _logger->critical(message);
  _logger->flush();
  std::terminate();
}

void BusLog::write(Topic topic, std::string line) {
  {
    const auto now = std::chrono::steady_clock::now();
    const std::lock_guard lock(_mutex);
    Allowance& allowance = _allowances.at(static_cast<std::size_t>(topic));
    if (now - allowance.secondStart >= std::chrono::seconds(1)) allowance = {now, 0, allowance.leftOut};
    if (allowance.written == kLinesPerSecond) {
      ++allowance.leftOut;
      return;
    }
    ++allowance.written;
    if (allowance.leftOut > 0)
      line += fmt::format(" ({} like it were left out)", std::exchange(allowance.leftOut, 0));
  }
  _logger->log(topic == Topic::Exception ? spdlog::level::err : spdlog::level::warn, line);
}

}  // namespace inputbus::detail
