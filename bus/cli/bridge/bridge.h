#pragma once

#include <stop_token>

#include "bus/cli/bridge/bridge_options.h"

namespace inputbus::bridge {

// Carries custom events between a service and an MQTT broker until a stop request, and reconnects to each as
// often as it takes. docs/bridge.md has the topics. Throws std::invalid_argument for options that cannot
// work.
//
// The lookup of a host's name cannot be interrupted. A thread that is stuck in it is left behind, so this is
// for a process that ends when it returns.
void run(const BridgeOptions& options, const std::stop_token& stop);

}  // namespace inputbus::bridge
