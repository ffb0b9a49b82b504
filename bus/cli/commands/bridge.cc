#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <fstream>
#include <system_error>

#include "bus/cli/bridge/bridge.h"
#include "bus/cli/commands/commands.h"
#include "bus/cli/commands/connect.h"
#include "bus/cli/terminal/interrupt.h"
#include "bus/cli/terminal/spooling.h"

namespace inputbus::cli {
namespace {

// An empty socket path or ID stands for the default.
struct BridgeOptions : bridge::BridgeOptions {
  std::optional<std::string> passwordFile;
};

std::ifstream openForReading(const std::string& path) {
  std::ifstream file(path);
  file.peek();  // A directory opens, and fails only now.
  if (!file.is_open() || file.bad()) throw BadInput(path + ": " + std::generic_category().message(errno));
  return file;
}

// The first line, without its line end or a byte order mark.
std::string readPassword(const std::string& path) {
  std::string line(65537, '\0');  // MQTT's limit, and room to notice more.
  std::ifstream file = openForReading(path);
  line.resize(file.read(line.data(), static_cast<std::streamsize>(line.size())).gcount());
  line.resize(std::min(line.find_first_of("\r\n"), line.size()));
  if (line.starts_with("\xef\xbb\xbf")) line.erase(0, 3);
  if (line.empty() || line.size() > 65535 || line.find('\0') != std::string::npos) {
    throw BadInput(path + ": its first line must be the password, as UTF-8 text of 1 to 65535 bytes");
  }
  return line;
}

std::string hostName() {
  std::array<char, HOST_NAME_MAX + 1> name{};
  gethostname(name.data(), HOST_NAME_MAX);
  return name.data();
}

void parseBrokerAddress(const std::string& text, bridge::BrokerOptions& broker) {
  const bool isBracketed = text.starts_with('[');
  const std::size_t hostEnd = std::min(text.find(isBracketed ? ']' : ':'), text.size());
  broker.host = text.substr(isBracketed ? 1 : 0, hostEnd - (isBracketed ? 1 : 0));
  const std::string rest = text.substr(std::min(hostEnd + (isBracketed ? 1 : 0), text.size()));
  if (broker.host.empty() || text.find('/') != std::string::npos || (!rest.empty() && rest.rfind(':') != 0)) {
    refuse(text, "HOST:PORT, such as broker.example:1883 or [::1]:1883");
  }
  broker.port = rest.empty() ? 0 : toNumber<std::uint16_t>(rest.substr(1)).value_or(0);
  if (!rest.empty() && broker.port == 0) refuse(rest.substr(1), "a port from 1 to 65535");
}

bridge::TopicRule parseTopicRule(const std::string& text) {
  const std::size_t equals = text.rfind('=');
  if (equals == std::string::npos) refuse(text, "FILTER=NAME, such as shop/+/price=price");
  return {text.substr(0, equals), text.substr(equals + 1)};
}

void addBrokerOptions(CLI::App& command, BridgeOptions& options) {
  bridge::BrokerOptions& broker = options.broker;
  addValue(command, "--mqtt", "HOST:PORT", "The broker", [&broker](const std::string& text) {
    parseBrokerAddress(text, broker);
  })->required();
  command.add_flag("--tls", broker.tls, "Use TLS, and trust the system's certificates");
  addValue(command, "--ca-file", "FILE", "Use TLS, and trust only these certificates", broker.caFile);
  CLI::Option* certificate = addValue(command, "--cert-file", "FILE", "Use TLS, with this client certificate",
                                      broker.certificateFile);
  certificate->needs(
      addValue(command, "--key-file", "FILE", "That certificate's key", broker.keyFile)->needs(certificate));
  CLI::Option* user = addValue(command, "--username", "NAME", "The user at the broker", broker.username);
  addValue(command, "--password-file", "FILE", "Its first line is that user's password", options.passwordFile)
      ->needs(user);
  addValue(command, "--client-id", "ID", "The client's ID at the broker (default: PREFIX/ID)",
           broker.clientId);
  addNumber(command, "--session-expiry", "SECONDS",
            "How long the broker keeps messages while this bridge is away (default 3600)",
            broker.sessionSeconds);
}

ExitStatus runBridge(BridgeOptions& options) {
  if (options.socketPath.empty()) options.socketPath = defaultSocketPath();
  if (options.id.empty()) options.id = hostName();
  bridge::BrokerOptions& broker = options.broker;
  if (options.passwordFile) broker.password = readPassword(*options.passwordFile);
  for (const std::string& path : {broker.caFile, broker.certificateFile, broker.keyFile}) {
    if (!path.empty()) openForReading(path);
  }
  catchInterrupts();
  startSpooling(printWarning);
  bridge::run(options, interruptToken());
  return kSuccess;
}

}  // namespace

Action describeBridge(CLI::App& command) {
  const auto options = std::make_shared<BridgeOptions>();
  command.description("Carry chosen custom events between a service and an MQTT broker");
  addBrokerOptions(command, *options);
  addSocketOption(command, options->socketPath);
  addEach(command, "--publish", "NAME", "Publish this event at PREFIX/ID/events/NAME", options->published);
  addEach(command, "--subscribe", "NAME", "Post this event when another ID publishes it",
          options->subscribed);
  addValue(command, "--topic", "FILTER=NAME", "Post the messages of any topics as an event; may be repeated",
           [options](const std::string& text) { options->topics.push_back(parseTopicRule(text)); });
  addValue(command, "--id", "ID", "This bridge's own name in topics (default: the host's name)", options->id);
  addValue(command, "--prefix", "TOPIC", "What the fleet's topics start with (default inputbus)",
           options->prefix);
  addNumber(command, "--backlog", "N", "Messages that may wait in each direction (default 100000)",
            options->maxBacklog, CLI::Range(1, 1'000'000));
  addNumber(command, "--health-interval", "SECONDS", "Between messages at PREFIX/ID/health (default 10)",
            options->healthSeconds, CLI::Range(0.01, 86400.0));
  command.footer(R"(Examples:
  inputbus bridge --mqtt localhost:1883 --id kiosk-7 --publish order --subscribe sold_out
  inputbus bridge --mqtt broker.example:8883 --tls --username kiosk --password-file mqtt.txt)");
  return [options] { return runBridge(*options); };
}

}  // namespace inputbus::cli
