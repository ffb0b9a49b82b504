#pragma once

#include "bus/cli/common_options.h"
#include "bus/cli/terminal.h"

namespace inputbus::cli {

struct StatsOptions {
  ClientOptions client;
  bool json = false;
  bool prometheus = false;
};

ExitStatus runStats(const StatsOptions& options);

}  // namespace inputbus::cli
