#pragma once

#include "bus/cli/common_options.h"
#include "bus/cli/terminal.h"
#include "inputbus/input/evdev/evdev_source.h"

namespace inputbus::cli {

struct MonitorOptions {
  EvdevOptions devices;  // Which to read. How to read them comes from `source`.
  SourceOptions source;
  ReportOptions report;
  RecordOptions record;
};

ExitStatus runMonitor(const MonitorOptions& options);

}  // namespace inputbus::cli
