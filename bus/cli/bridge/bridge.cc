#include "bus/cli/bridge/bridge.h"

#include "bus/cli/bridge/broker_side.h"
#include "bus/cli/bridge/payloads.h"
#include "bus/cli/bridge/service_side.h"
#include "bus/cli/terminal/messages.h"

namespace inputbus::bridge {

void run(const BridgeOptions& options, const std::stop_token& stop) {
  checkEventNames(options);
  const Topics topics(options);
  const auto exchange = std::make_shared<Exchange>(options.maxBacklog);
  {
    const BrokerThread broker(options, exchange);
    runServiceSide(options, topics, *exchange, stop);
  }
  exchange->losses.logHeldBack(/*isLastChance=*/true);
  const std::uint64_t left = exchange->backlog();
  if (left > 0) cli::printWarning("messages that were not delivered: " + std::to_string(left));
}

}  // namespace inputbus::bridge
