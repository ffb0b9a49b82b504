#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "input/system/rate_limit.h"

namespace spdlog {
class logger;
}

namespace inputbus::detail {

// All that a bus says. Safe on any thread. Users' text is quoted and escaped, and each topic is limited to
// some lines a second; the next line says how many were left out.
class BusLog {
 public:
  explicit BusLog(std::shared_ptr<spdlog::logger> logger);

  const std::shared_ptr<spdlog::logger>& logger() const { return _logger; }

  // Call it while the exception is being handled.
  void listenerThrew(std::string_view producer, std::string_view eventName);

  void dropped(std::string_view producer, std::string_view what);
  void overflowed(std::string_view producer);
  void stalled(std::string_view culprit, std::chrono::milliseconds time);
  void leftInQueue(std::size_t events);
  void missed(std::string_view line);  // Each comes once, so none is left out.
  void sourceWarning(std::string_view message);
  [[noreturn]] void fatal(std::string_view message);

  static std::string quote(std::string_view text);

 private:
  struct Topic {
    bool isError = false;
    RateLimit limit{20, std::chrono::seconds(1)};
  };

  void write(Topic& topic, std::string line);

  const std::shared_ptr<spdlog::logger> _logger;
  std::mutex _mutex;  // Guards the topics.
  Topic _exceptions = {.isError = true};
  Topic _drops;
  Topic _overflows;
  Topic _stalls;
  Topic _sources;
};

}  // namespace inputbus::detail
