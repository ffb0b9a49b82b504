#pragma once

#include <optional>
#include <string>

#include "inputbus/core/events/device.h"
#include "inputbus/core/events/geometry.h"
#include "inputbus/input/producer_options.h"

namespace inputbus::cli {

// How a command reaches a server.
struct ClientOptions {
  std::string socketPath;  // Empty means the default.
  double timeLimit = 10;   // In seconds.
};

// How devices and recordings are read.
struct SourceOptions {
  Size screen{1920, 1080};
  bool isScreenGiven = false;  // Otherwise a journal brings its own.
  std::optional<DeviceKind> treatAs;
  InputOptions input;
};

// Whether and how a journal is written.
struct RecordOptions {
  std::optional<std::string> path;
  bool showKeys = false;
  bool overwrite = false;
};

// How events are shown.
struct ReportOptions {
  bool json = false;
  bool summary = false;
  bool explain = false;
  std::optional<std::string> plotPath;
  std::optional<std::string> scriptPath;
};

}  // namespace inputbus::cli
