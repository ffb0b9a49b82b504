#include "bus/cli/bridge/service_side.h"

#include "bus/cli/bridge/health.h"
#include "bus/cli/bridge/payloads.h"
#include "bus/cli/bridge/retry.h"
#include "inputbus/bus/service/client.h"

namespace inputbus::bridge {
namespace {

constexpr std::chrono::seconds kTimeLimit{5};
constexpr int kInvalidParams = -32602;

class ServiceSide {
 public:
  ServiceSide(const BridgeOptions& options, const Topics& topics, Exchange& exchange)
      : _options(options), _topics(topics), _exchange(exchange) {}

  void run(const std::stop_token& stop) {
    const std::stop_callback wake(stop, [this] { _exchange.serviceLoop.wake(); });
    while (!stop.stop_requested()) {
      try {
        step();
      } catch (const ConnectionError& error) {
        disconnect(error.what());
      } catch (const RequestError& error) {
        if (error.getCode() == kInvalidParams) throw;
        disconnect(error.what());
      }
      _health.warnOfDrops();
    }
    try {
      // The answer comes behind every event that the service had for us when it was asked.
      if (_client) _client->call("dump");
      for (int round = 0; round < 256 && _client && takeEvents(); ++round) continue;
    } catch (const std::runtime_error&) {  // It is stopping too.
    }
  }

 private:
  void step() {
    if (!_client && Clock::now() >= _nextAttempt) connect();
    _health.report(_client ? &*_client : nullptr);
    if (!_client) return _exchange.serviceLoop.waitUntil(std::min(_nextAttempt, _health.dueAt()));
    const bool hasMoreEvents = takeEvents();
    if (postNext() || hasMoreEvents) return;
    _exchange.serviceLoop.waitUntil(_health.dueAt(), _client->getDescriptor());
  }

  void connect() {
    Client client(_options.socketPath, kTimeLimit);
    if (_options.published.empty()) {
      client.call("stats");
    } else {
      client.call("subscribe", {{"names", _options.published}, {"monitor", true}, {"echo", false}});
    }
    _client = std::move(client);
    _retry.succeed();
    _exchange.wantsHealth = true;
  }

  void disconnect(const std::string& cause) {
    if (_client) _exchange.wantsHealth = true;
    _client.reset();
    _nextAttempt = _retry.fail(cause);
    _health.report(nullptr);
  }

  // Returns whether more may be waiting.
  bool takeEvents() {
    for (int count = 0; count < 256; ++count) {
      const std::optional<Json> notification = _client->nextEvent({});
      if (!notification) return false;
      forward(notification->at("event"));
    }
    return true;
  }

  static bool isSameEvent(const Json& left, const Json& right) {
    return left.at("name") == right.at("name") && left.value("data", Json()) == right.value("data", Json());
  }

  void post(const Json& event) try { _client->post(event); } catch (const ConnectionError&) {
    _unanswered = event;
    throw;
  }

  void forward(const Json& event) {
    if (_unanswered && isSameEvent(*_unanswered, event)) return _unanswered.reset();
    _exchange.outbound.push({_topics.ofEvent(event.at("name").get<std::string>()), payloadOf(event)});
  }

  // Returns whether there was a message.
  bool postNext() {
    const std::optional<Message> message = _exchange.inbound.take();
    if (!message) return false;
    try {
      post(toEvent(*message));
      _exchange.inbound.markDelivered();
    } catch (const std::invalid_argument& error) {
      refuse(*message, error.what());
    } catch (const ConnectionError&) {
      _exchange.inbound
          .markDiscarded();  // A service that was only slow still dispatches it, so it is not sent twice.
      throw;
    } catch (const RequestError& error) {
      if (error.getCode() != kInvalidParams) {
        _exchange.inbound.putBack(*message);
        throw;
      }
      refuse(*message, error.what());
    }
    return true;
  }

  void refuse(const Message& message, const std::string& cause) {
    _exchange.inbound.markDiscarded();
    if (_refusalWarnings.allows())
      cli::printWarning("a message for \"" + message.subject + "\" is dropped: " + cause);
  }

  const BridgeOptions& _options;
  const Topics& _topics;
  Exchange& _exchange;
  Retry _retry{"the service at " + _options.socketPath};
  Health _health{_exchange, _topics.health(), _options.healthSeconds};
  // A post that lost its connection. The next connection may hear it, and it must not go back out.
  std::optional<Json> _unanswered;
  std::optional<Client> _client;
  Clock::time_point _nextAttempt;
  detail::RateLimit _refusalWarnings{1, std::chrono::seconds(10)};
};

}  // namespace

void runServiceSide(const BridgeOptions& options, const Topics& topics, Exchange& exchange,
                    const std::stop_token& stop) {
  ServiceSide(options, topics, exchange).run(stop);
}

}  // namespace inputbus::bridge
