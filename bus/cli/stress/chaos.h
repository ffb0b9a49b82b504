#pragma once

#include <chrono>
#include <cstdint>

#include "bus/cli/stress/report.h"

namespace inputbus::stress {

struct ChaosOptions {
  std::chrono::duration<double> time{10};
  std::uint64_t seed = 1;  // Fixes each thread's choices, but not how the threads interleave.
  int producers = 4;       // Threads. Every other one plays devices, and the rest start workers.
};

// Producers come and go, devices vanish in mid-gesture, and listeners change the scene, throw and stall.
// Checks every listener's stream, the order of the workers' events, and that flush() waits for them.
Report chaos(const ChaosOptions& options, const Progress& progress);

}  // namespace inputbus::stress
