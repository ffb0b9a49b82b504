#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace inputbus::bridge {

struct BrokerOptions {
  std::string host;
  int port = 0;  // 0 is MQTT's own: 1883, or 8883 with TLS.

  bool tls = false;    // Any of the three files implies it.
  std::string caFile;  // Empty: the system's certificates.
  std::string certificateFile;
  std::string keyFile;

  std::string username;
  std::optional<std::string> password;

  std::string clientId;  // Empty: PREFIX/ID.

  // How long the broker keeps messages for a bridge that is away. Longer brings staler ones.
  std::uint32_t sessionSeconds = 3600;

  int effectivePort() const { return port != 0 ? port : usesTls() ? 8883 : 1883; }
  bool usesTls() const { return tls || !caFile.empty() || !certificateFile.empty() || !keyFile.empty(); }
};

// Messages whose topic matches `filter` are posted as the custom event `name`.
struct TopicRule {
  std::string filter;
  std::string name;
};

struct BridgeOptions {
  std::string socketPath;
  BrokerOptions broker;

  // This machine's topics are under PREFIX/ID.
  std::string prefix = "inputbus";
  std::string id;

  std::vector<std::string> published;   // Names of the custom events that go to the broker.
  std::vector<std::string> subscribed;  // Names that other machines publish, and that are posted here.
  std::vector<TopicRule> topics;

  // Messages that may wait in each direction. More ride out a longer outage, and are staler when they arrive.
  std::size_t maxBacklog = 100'000;
  double healthSeconds = 10;  // Between health messages.

  std::chrono::nanoseconds healthInterval() const {
    return std::chrono::round<std::chrono::nanoseconds>(std::chrono::duration<double>(healthSeconds));
  }
};

}  // namespace inputbus::bridge
