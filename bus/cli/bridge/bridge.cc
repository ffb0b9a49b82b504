#include "bus/cli/bridge/bridge.h"

#include <future>
#include <thread>

#include "bus/cli/bridge/broker_session.h"
#include "bus/cli/bridge/payloads.h"
#include "bus/cli/bridge/service_side.h"

namespace inputbus::bridge {
namespace {

// Runs the broker's side for as long as it lives.
class BrokerThread {
 public:
  BrokerThread(const BrokerOptions& options, const Topics& topics, const std::shared_ptr<Exchange>& exchange)
      : _exchange(*exchange) {
    std::packaged_task<void()> task(
        [options, topics, exchange] { runBrokerSide(options, topics, *exchange); });
    _hasEnded = task.get_future();
    _thread = std::jthread(std::move(task));
  }

  ~BrokerThread() {
    _exchange.isStopping = true;
    _exchange.brokerLoop.wake();
    if (_hasEnded.wait_for(std::chrono::seconds(3)) != std::future_status::ready) _thread.detach();
  }

 private:
  Exchange& _exchange;
  std::future<void> _hasEnded;
  std::jthread _thread;
};

}  // namespace

void run(const BridgeOptions& options, const std::stop_token& stop) {
  checkEventNames(options);
  const Topics topics(options);
  const auto exchange = std::make_shared<Exchange>(options.maxBacklog);
  static_cast<void>(BrokerSession(options.broker, topics, *exchange));  // Refuses bad options at once.
  {
    const BrokerThread broker(options.broker, topics, exchange);
    runServiceSide(options, topics, *exchange, stop);
  }
  const std::uint64_t left = exchange->outbound.counts().waiting + exchange->inbound.counts().waiting;
  if (left > 0) cli::printWarning("messages that were not delivered: " + std::to_string(left));
}

}  // namespace inputbus::bridge
