#pragma once

#include <future>
#include <memory>
#include <thread>

#include "bus/cli/bridge/bridge_options.h"
#include "bus/cli/bridge/exchange.h"

namespace inputbus::bridge {

// Keeps a connection to the broker on a thread of its own, for as long as it lives.
class BrokerThread {
 public:
  // Throws std::invalid_argument for options that cannot work.
  BrokerThread(const BridgeOptions& options, const std::shared_ptr<Exchange>& exchange);

  // A thread that is stuck looking up the broker's name is left behind.
  ~BrokerThread();

 private:
  Exchange& _exchange;
  std::future<void> _hasEnded;
  std::jthread _thread;
};

}  // namespace inputbus::bridge
