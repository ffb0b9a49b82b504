#pragma once

#include <memory>
#include <nlohmann/json.hpp>

#include "bus/cli/bridge/bridge_options.h"
#include "bus/cli/bridge/message_queue.h"

namespace simdjson::dom {
class parser;
}

// Between an MQTT message and a custom event in the service's JSON.
namespace inputbus::bridge {

using Json = nlohmann::json;

// For one thread at a time.
class PayloadReader {
 public:
  PayloadReader();
  ~PayloadReader();

  // An empty payload is no data. Text that is not JSON, or has a number that would change, is a string.
  // Throws std::invalid_argument for a message that the service cannot take.
  Json toEvent(const Message& message);

 private:
  Json toData(const std::string& payload);

  std::unique_ptr<simdjson::dom::parser> _parser;
};

inline std::string payloadOf(const Json& event) { return event.contains("data") ? event["data"].dump() : ""; }

// Throws std::invalid_argument for a name that JSON cannot carry.
void checkEventNames(const BridgeOptions& options);

}  // namespace inputbus::bridge
