#pragma once

#include <atomic>
#include <cstdint>

namespace inputbus::service {

// One server's counters, for any thread. They order nothing.
struct Tally {
  using Counter = std::atomic<std::uint64_t>;

  Counter connections = 0;
  Counter subscriptions = 0;
  Counter posted = 0;
  Counter errors = 0;
  Counter refusedConnections = 0;
  Counter slowDisconnects = 0;
  alignas(64) Counter backlogBytes = 0;  // The dispatch thread writes these two.
  Counter mergedMotion = 0;
};

}  // namespace inputbus::service
