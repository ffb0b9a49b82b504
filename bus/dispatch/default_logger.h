#pragma once

#include <memory>

#include "inputbus/bus/dispatch/bus_options.h"

namespace inputbus::detail {

// It writes to standard error, and never waits for a reader: a line that finds no room is lost, and the next
// one that does tells how many were.
std::shared_ptr<spdlog::logger> makeDefaultLogger();

}  // namespace inputbus::detail
