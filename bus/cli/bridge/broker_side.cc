#include "bus/cli/bridge/broker_side.h"

#include <random>

#include "bus/cli/bridge/publisher.h"
#include "bus/cli/bridge/receiver.h"
#include "bus/cli/bridge/retry.h"

namespace inputbus::bridge {
namespace {

constexpr std::chrono::seconds kLongestBrokerDelay{2};
constexpr std::chrono::seconds kFlushLimit{2};
constexpr std::chrono::seconds kCloseLimit{1};

BridgeOptions withClientId(BridgeOptions options) {
  std::string& id = options.broker.clientId;
  if (id.empty()) id = Topics(options).home();
  if (!isMqttText(id)) throw std::invalid_argument("the client ID must be UTF-8, with no control characters");
  return options;
}

void warnOfLimits(const Dialect& dialect) {
  if (!dialect.isVersion5) {
    cli::printWarning("the broker speaks only MQTT 3.1.1, so what it refuses or drops cannot be counted");
  }
  if (!dialect.retains) {
    cli::printWarning(
        "the broker retains no messages, so health is not kept and some losses show late or never");
  }
  if (dialect.qos == 0) {
    cli::printWarning("the broker has no QoS 1, so it confirms nothing and keeps nothing for this bridge");
  }
}

class BrokerSide final : MqttClient::Listener {
 public:
  BrokerSide(const BridgeOptions& options, std::shared_ptr<Exchange> exchange)
      : _options(withClientId(options)), _exchange(std::move(exchange)) {
    static_cast<void>(makeClient());  // Refuses bad options at once.
  }

  void run() {
    while (!_exchange->isStopping()) {
      try {
        runConnection();
      } catch (const Refusal& refusal) {
        if (!_negotiation.learnFrom(refusal)) pause(refusal.what());
      } catch (const std::exception& error) {  // Also a certificate that is being replaced.
        _receiver.end();
        if (_publisher.end()) _retry.startAfresh();
        pause(error.what());
      }
    }
    _exchange->advanceTo(Stage::Posting);
  }

 private:
  MqttClient makeClient() {
    return {_options.broker, _negotiation.dialect(), _offline, *this, _exchange->brokerLoop};
  }

  void pause(const std::string& cause) {
    if (_exchange->isStopping()) return;
    _hasFailed = true;
    const Clock::time_point next = _retry.fail(cause);
    while (Clock::now() < next && !_exchange->isStopping()) _exchange->brokerLoop.waitUntil(next);
  }

  void runConnection() {
    MqttClient client = makeClient();
    client.connect([this] { return _exchange->isStopping(); });
    if (!_negotiation.confirm()) return client.close(/*isPolite=*/true, Clock::now() + kCloseLimit);
    _retry.succeed();
    const MqttClient::Terms& terms = client.terms();
    const std::optional<Dialect> earlier = std::exchange(_dialect, terms);
    if (earlier != _dialect) warnOfLimits(terms);
    _exchange->speaksVersion5 = terms.isVersion5;

    // A broker that has lost this session has lost the other bridges' too, and they must subscribe first.
    const bool holdsBack = _hasFailed && !terms.isResumed && _exchange->outbound.counts().waiting > 0;
    _publisher.begin(holdsBack ? Clock::now() + kLongestBrokerDelay + std::chrono::milliseconds(500)
                               : Clock::time_point());
    _receiver.begin(client);
    while (!_exchange->isStopping()) {
      const Clock::time_point receiverDueAt = _receiver.sendDue(client);
      client.step(std::min(receiverDueAt, _publisher.sendDue(client)));
    }
    leave(client);
  }

  void leave(MqttClient& client) {
    const bool isFlushed = flush(client);
    _exchange->advanceTo(Stage::Posting);
    while (_exchange->stage != Stage::Done) _exchange->brokerLoop.waitUntil(Clock::now() + kFlushLimit);
    _receiver.handOver(client);
    client.close(/*isPolite=*/isFlushed, Clock::now() + kCloseLimit);
  }

  // If the last words do not get through in time, the will says the same.
  bool flush(MqttClient& client) {
    const Clock::time_point deadline = Clock::now() + kFlushLimit;
    _publisher.hurry();
    for (_publisher.sendDue(client); !_publisher.isIdle(); _publisher.sendDue(client)) {
      if (Clock::now() >= deadline) return false;
      client.step(deadline);
    }
    for (_offlineId = client.retain(_offline); _offlineId != 0; client.step(deadline)) {
      if (Clock::now() >= deadline) return false;
    }
    return true;
  }

  void onMessage(const MqttClient::Delivery& delivery) override { _receiver.onMessage(delivery); }

  void onAnswer(int id, const char* refusal) override {
    if (id == _offlineId) _offlineId = 0;
    _publisher.onAnswer(id, refusal);
    _receiver.onAnswer(id, refusal);
  }

  const BridgeOptions _options;
  const std::shared_ptr<Exchange> _exchange;
  const Topics _topics{_options};
  const TopicRules _rules{_options, _topics};
  const Message _offline{_topics.health(), R"({"online":false})"};
  const std::uint64_t _run = std::random_device()();
  Publisher _publisher{_topics, *_exchange, _run};
  Receiver _receiver{_options, _topics, _rules, *_exchange, _run};
  Retry _retry{
      "the broker at " + _options.broker.host + ':' + std::to_string(_options.broker.effectivePort()),
      kLongestBrokerDelay};
  Negotiation _negotiation;
  std::optional<Dialect> _dialect;  // Of the last connection.
  bool _hasFailed = false;
  int _offlineId = 0;
};

}  // namespace

BrokerThread::BrokerThread(const BridgeOptions& options, const std::shared_ptr<Exchange>& exchange)
    : _exchange(*exchange) {
  std::packaged_task<void()> task([side = std::make_shared<BrokerSide>(options, exchange)] { side->run(); });
  _hasEnded = task.get_future();
  _thread = std::jthread(std::move(task));
}

BrokerThread::~BrokerThread() {
  _exchange.advanceTo(Stage::Done);
  if (_hasEnded.wait_for(kFlushLimit + 2 * kCloseLimit) != std::future_status::ready) _thread.detach();
}

}  // namespace inputbus::bridge
