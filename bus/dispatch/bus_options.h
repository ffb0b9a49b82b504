#pragma once

#include <chrono>
#include <cstddef>
#include <memory>

#include "inputbus/input/producer_options.h"

namespace spdlog {
class logger;
}

namespace inputbus {

struct BusOptions {
  // The lane of a thread that posts with no Producer.
  std::size_t capacity = 4096;
  Overflow overflow = Overflow::Wait;

  // Written to from several threads. Null logs to standard error.
  std::shared_ptr<spdlog::logger> logger;

  // How long one listener may hold the dispatch thread before the watchdog logs it. A lower limit makes the
  // watchdog look more often while the bus is busy. 0 turns it off, and saves its thread.
  std::chrono::milliseconds watchdogLimit{50};

  // For a host that pumps once a frame: a device's moves that wait one behind another arrive as one event,
  // which has them as getSamples().
  bool mergeMoves = false;

  // How long a started bus spins for the next event before it sleeps. It costs a core for that long after
  // each event.
  std::chrono::microseconds spin{0};
};

}  // namespace inputbus
