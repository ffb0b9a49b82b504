#pragma once

#include <string>

#include "bus/cli/terminal.h"
#include "inputbus/input/evdev/evdev_source.h"

namespace inputbus::cli {

struct DevicesOptions {
  std::string directory = kEvdevDirectory;
  bool json = false;
};

ExitStatus runDevices(const DevicesOptions& options);

}  // namespace inputbus::cli
