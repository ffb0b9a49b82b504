#pragma once

#include <nlohmann/json_fwd.hpp>

#include "bus/cli/terminal/output.h"

namespace inputbus::cli {

// Prints the result of the protocol's `stats` in Prometheus's text format. The series are the same at every
// call: no label holds the name of a client, a device or a listener, since there is no end to those.
void printPrometheus(Output& output, const nlohmann::json& stats);

}  // namespace inputbus::cli
