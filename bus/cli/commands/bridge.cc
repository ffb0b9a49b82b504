#include "bus/cli/commands/bridge.h"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <fstream>
#include <system_error>
#include <thread>

#include "bus/cli/bridge/bridge.h"
#include "bus/cli/interrupt.h"
#include "bus/cli/option_values.h"
#include "input/system/bell.h"
#include "inputbus/bus/service/socket_path.h"

namespace inputbus::cli {
namespace {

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

bridge::BridgeOptions complete(const BridgeOptions& given) {
  bridge::BridgeOptions options = static_cast<const bridge::BridgeOptions&>(given);
  if (options.socketPath.empty()) options.socketPath = defaultSocketPath();
  if (options.id.empty()) options.id = hostName();
  if (given.passwordFile) options.broker.password = readPassword(*given.passwordFile);
  for (const std::string& path :
       {options.broker.caFile, options.broker.certificateFile, options.broker.keyFile}) {
    if (!path.empty()) openForReading(path);
  }
  return options;
}

}  // namespace

void parseBrokerAddress(const std::string& text, bridge::BrokerOptions& broker) {
  const bool isBracketed = text.starts_with('[');
  const std::size_t hostEnd = std::min(text.find(isBracketed ? ']' : ':'), text.size());
  broker.host = text.substr(isBracketed ? 1 : 0, hostEnd - (isBracketed ? 1 : 0));
  const std::string rest = text.substr(std::min(hostEnd + (isBracketed ? 1 : 0), text.size()));
  if (broker.host.empty() || text.find('/') != std::string::npos || (!rest.empty() && rest.rfind(':') != 0)) {
    throw std::invalid_argument('"' + text +
                                "\" is not HOST:PORT, such as broker.example:1883 or [::1]:1883");
  }
  broker.port = rest.empty() ? 0 : parseBetween(rest.substr(1), 1, 65535);
}

bridge::TopicRule parseTopicRule(const std::string& text) {
  const std::size_t equals = text.rfind('=');
  if (equals == std::string::npos) {
    throw std::invalid_argument('"' + text + "\" is not FILTER=NAME, such as shop/+/price=price");
  }
  return {text.substr(0, equals), text.substr(equals + 1)};
}

std::chrono::milliseconds parseHealthInterval(const std::string& text) {
  const std::chrono::duration<double> seconds(parseBetween(text, 0.01, 86400.0));
  return std::chrono::round<std::chrono::milliseconds>(seconds);
}

ExitStatus runBridge(const BridgeOptions& options) {
  const bridge::BridgeOptions completed = complete(options);
  catchInterrupts();
  std::stop_source stopper;
  const detail::Bell finished;
  const std::jthread signalWatch([&](const std::stop_token& stop) {
    const std::stop_callback wake(stop, [&] { finished.ring(); });
    while (!stop.stop_requested() && !isInterrupted()) finished.wait(-1, interruptDescriptor(), POLLIN);
    stopper.request_stop();
  });
  bridge::runBridge(completed, printMessage, stopper.get_token());
  return kSuccess;
}

}  // namespace inputbus::cli
