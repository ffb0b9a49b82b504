#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>

#include "inputbus/core/base/process_wide.h"

namespace inputbus::detail {

class CustomEventLane;

// Counts from 1, on any thread. `Tag` names what is counted.
template <class Tag>
std::uint64_t nextSerial() {
  struct Last {
    std::atomic<std::uint64_t> value = 0;  // Only counts, and orders nothing.
  };
  return processWide<Last>().value.fetch_add(1, std::memory_order_relaxed) + 1;
}

// What every post and dispatch needs to know of its thread.
struct ThisThread {
  static ThisThread& get() { return perThread<ThisThread>(); }

  // Unlike the system's ID, it is never given to another thread.
  const std::uint64_t serial = nextSerial<ThisThread>();

  // Its own lane to the bus that it posted to last, and that bus's serial.
  std::uint64_t recentBus = 0;
  CustomEventLane* recentLane = nullptr;

  // While it dispatches for a replay: the time of the events that have none of their own.
  std::chrono::steady_clock::time_point replayTime;
};

}  // namespace inputbus::detail
