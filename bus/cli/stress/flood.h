#pragma once

#include <cstdint>

#include "bus/cli/stress/report.h"
#include "inputbus/bus/dispatch/bus_options.h"

namespace inputbus::stress {

struct FloodOptions {
  int producers = 4;
  std::uint64_t events = 10'000'000;  // Of all producers together.
  BusOptions bus;                     // Its capacity is every producer's.
};

// Posts custom and input events as fast as the bus takes them, each producer on a normal lane and a thread of
// its own, and checks that each arrives once and in order, and that an input lane does not wait behind them.
Report flood(const FloodOptions& options, const Progress& progress);

}  // namespace inputbus::stress
