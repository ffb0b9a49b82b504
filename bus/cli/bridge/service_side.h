#pragma once

#include <stop_token>

#include "bus/cli/bridge/exchange.h"
#include "bus/cli/bridge/topics.h"

namespace inputbus::bridge {

// Keeps a connection to the service until a stop request: takes its events, posts the broker's messages, and
// writes the health message. Throws RequestError if the service refuses the subscription for good.
void runServiceSide(const BridgeOptions& options, const Topics& topics, Exchange& exchange,
                    const std::stop_token& stop);

}  // namespace inputbus::bridge
