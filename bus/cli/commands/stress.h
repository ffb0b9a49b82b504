#pragma once

#include <cstdint>

#include "bus/cli/terminal.h"

namespace inputbus::cli {

struct StressOptions {
  int producers = 4;
  std::uint64_t events = 10'000'000;
  bool chaos = false;
  double seconds = 10;
  std::uint64_t seed = 1;
  bool json = false;
};

ExitStatus runStress(const StressOptions& options);

}  // namespace inputbus::cli
