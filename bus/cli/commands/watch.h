#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bus/cli/common_options.h"
#include "bus/cli/terminal.h"

namespace inputbus::cli {

struct WatchOptions {
  ClientOptions client;
  std::vector<std::string> types;
  std::vector<std::string> names;
  int priority = -1'000'000;  // Ahead of whoever swallows or stops.
  std::vector<float> area;
  bool swallow = false;
  std::optional<int> count;
  bool json = false;
};

ExitStatus runWatch(const WatchOptions& options);

}  // namespace inputbus::cli
