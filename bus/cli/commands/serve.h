#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bus/cli/common_options.h"
#include "bus/cli/terminal.h"
#include "inputbus/bus/service/server.h"
#include "inputbus/input/evdev/evdev_source.h"

namespace inputbus::cli {

struct ServeOptions {
  ServerOptions server;
  std::optional<std::string> scriptPath;
  EvdevOptions devices;
  bool allDevices = false;
  std::vector<std::string> recordings;
  double speed = 1;
  SourceOptions source;
  RecordOptions record;
};

ExitStatus runServe(const ServeOptions& options);

}  // namespace inputbus::cli
