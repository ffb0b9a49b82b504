#pragma once

#include <optional>
#include <string>

#include "bus/cli/bridge/bridge_options.h"
#include "bus/cli/terminal.h"

namespace inputbus::cli {

// An empty socket path or ID stands for the default.
struct BridgeOptions : bridge::BridgeOptions {
  std::optional<std::string> passwordFile;
};

// Each takes an option's value, and throws std::invalid_argument to refuse it.
void parseBrokerAddress(const std::string& text, bridge::BrokerOptions& broker);
bridge::TopicRule parseTopicRule(const std::string& text);
std::chrono::milliseconds parseHealthInterval(const std::string& text);

ExitStatus runBridge(const BridgeOptions& options);

}  // namespace inputbus::cli
