#include "bus/cli/bridge/bridge.h"

#include <future>
#include <thread>

#include "bus/cli/bridge/broker_session.h"
#include "bus/cli/bridge/service_side.h"

namespace inputbus::bridge {
namespace {

// Runs the broker's side for as long as it lives.
class BrokerThread {
 public:
  BrokerThread(const BrokerOptions& options, const Topics& topics, std::shared_ptr<Exchange> exchange,
               const Log& log)
      : _exchange(std::move(exchange)) {
    std::packaged_task<void()> task(
        [options, topics, exchange = _exchange, log] { runBrokerSide(options, topics, *exchange, log); });
    _hasEnded = task.get_future();
    _thread = std::thread(std::move(task));
  }
  BrokerThread(const BrokerThread&) = delete;
  BrokerThread& operator=(const BrokerThread&) = delete;

  ~BrokerThread() {
    {
      const std::lock_guard lock(_exchange->mutex);
      _exchange->isStopping = true;
    }
    _exchange->brokerBell.ring();
    _hasEnded.wait_for(std::chrono::seconds(3)) == std::future_status::ready ? _thread.join()
                                                                             : _thread.detach();
  }

 private:
  std::shared_ptr<Exchange> _exchange;
  std::future<void> _hasEnded;
  std::thread _thread;
};

}  // namespace

void runBridge(const BridgeOptions& options, const Log& log, const std::stop_token& stop) {
  checkEventNames(options);
  const Topics topics(options);
  const auto exchange = std::make_shared<Exchange>(options.maxBacklog);
  {
    const BrokerSession trial(options.broker, topics, *exchange, log);  // Refuses bad options at once.
  }
  {
    const BrokerThread broker(options.broker, topics, exchange, log);
    runServiceSide(options, topics, *exchange, log, stop);
  }
  std::unique_lock lock(exchange->mutex);
  const std::size_t left = exchange->outbound.size() + exchange->inFlight + exchange->inbound.size();
  lock.unlock();
  if (left > 0) log("warning: messages that were not delivered: " + std::to_string(left));
}

}  // namespace inputbus::bridge
