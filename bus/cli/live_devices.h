#pragma once

#include <memory>
#include <string_view>

#include "bus/cli/common_options.h"
#include "inputbus/input/evdev/evdev_source.h"

namespace inputbus::cli {

inline constexpr std::string_view kPermissionAdvice =
    "to read input devices, join the 'input' group (sudo usermod -aG input $USER) and log in again";

// Starts reading, and says so if there is nothing to read yet. Throws BadInput for a path that cannot be
// read.
std::unique_ptr<EvdevSource> openDevices(SinkFactory& sinks, EvdevOptions devices,
                                         const SourceOptions& source);

}  // namespace inputbus::cli
