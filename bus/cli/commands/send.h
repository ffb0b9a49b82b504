#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bus/cli/common_options.h"
#include "bus/cli/terminal.h"

namespace inputbus::cli {

struct SendOptions {
  ClientOptions client;
  std::vector<std::string> words;
  std::optional<double> duration;  // In seconds. The default depends on the gesture.
  int steps = 10;
  bool json = false;
};

ExitStatus runSend(const SendOptions& options);

}  // namespace inputbus::cli
