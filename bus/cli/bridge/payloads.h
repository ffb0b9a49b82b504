#pragma once

#include <nlohmann/json.hpp>

#include "bus/cli/bridge/bridge_options.h"
#include "bus/cli/bridge/message_queue.h"

// Between an MQTT message and a custom event in the service's JSON.
namespace inputbus::bridge {

using Json = nlohmann::json;

// An empty payload is no data, and text that is not JSON is a string. Throws std::invalid_argument for a
// message that the service cannot take.
Json toEvent(const Message& message);

inline std::string payloadOf(const Json& event) { return event.contains("data") ? event["data"].dump() : ""; }

// Throws std::invalid_argument for a name that JSON cannot carry.
void checkEventNames(const BridgeOptions& options);

}  // namespace inputbus::bridge
