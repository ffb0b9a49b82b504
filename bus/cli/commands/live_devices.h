#pragma once

#include <memory>

#include "bus/cli/commands/common_options.h"
#include "inputbus/input/evdev/evdev_source.h"

namespace inputbus::cli {

// Starts reading, and says so if there is nothing to read yet. Throws BadInput for a path that cannot be
// read.
std::unique_ptr<EvdevSource> openDevices(SinkFactory& sinks, EvdevOptions devices,
                                         const SourceOptions& source);

}  // namespace inputbus::cli
