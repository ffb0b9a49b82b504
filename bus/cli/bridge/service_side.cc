#include "bus/cli/bridge/service_side.h"

#include <poll.h>

#include <limits>
#include <nlohmann/json.hpp>

#include "bus/cli/bridge/retry.h"
#include "input/system/rate_limit.h"
#include "inputbus/bus/service/client.h"

namespace inputbus::bridge {
namespace {

using namespace std::chrono_literals;
using Json = nlohmann::json;

// What is left of the service's limits for an event that is inside a request.
constexpr int kMaxNesting = 60;
constexpr std::size_t kMaxEventSize = (std::size_t{1} << 20) - 256;

constexpr std::chrono::milliseconds kTimeLimit = 5s;
constexpr std::size_t kMostBeforeEcho = 100000;
constexpr int kInvalidParams = -32602;

bool fitsInLevels(const Json& value, int levels) {
  if (!value.is_structured()) return true;
  return levels > 0 && std::all_of(value.begin(), value.end(),
                                   [&](const Json& inner) { return fitsInLevels(inner, levels - 1); });
}

// Throws std::invalid_argument.
std::size_t sizeAsJson(const Json& value, const char* what) {
  try {
    return value.dump(-1, ' ', /*ensure_ascii=*/true).size();
  } catch (const Json::type_error&) {
    throw std::invalid_argument(std::string(what) + " is not UTF-8");
  }
}

// An empty payload is no data, and text that is not JSON is a string. Throws std::invalid_argument.
Json toEvent(const Message& message) {
  Json event = {{"type", "custom"}, {"name", message.subject}};
  if (message.payload.empty()) return event;
  Json& data = event["data"] = Json::parse(message.payload, nullptr, /*allow_exceptions=*/false);
  if (data.is_discarded()) data = message.payload;
  if (!fitsInLevels(data, kMaxNesting)) throw std::invalid_argument("it is nested deeper than 60 levels");
  if (sizeAsJson(event, "its payload") > kMaxEventSize)
    throw std::invalid_argument("it is larger than 1 MiB");
  return event;
}

std::string payloadOf(const Json& event) { return event.contains("data") ? event["data"].dump() : ""; }

bool hasSameData(const Json& left, const Json& right) {
  return left.value("data", Json()) == right.value("data", Json());
}

class ServiceSide {
 public:
  ServiceSide(const BridgeOptions& options, const Topics& topics, Exchange& exchange, const Log& log)
      : _options(options),
        _topics(topics),
        _exchange(exchange),
        _log(log),
        _retry("the service at " + options.socketPath, log) {}

  void run(const std::stop_token& stop) {
    const std::stop_callback wake(stop, [this] { _exchange.serviceBell.ring(); });
    while (!stop.stop_requested()) {
      try {
        step();
      } catch (const ConnectionError& error) {
        disconnect(error.what());
      } catch (const RequestError& error) {
        if (error.getCode() == kInvalidParams) throw;
        disconnect(error.what());
      }
      warnOfDrops();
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
    reportHealth();
    if (!_client) return _exchange.serviceBell.wait(millisecondsUntil(std::min(_nextAttempt, _nextHealth)));
    const bool hasMoreEvents = takeEvents();
    if (postNext() || hasMoreEvents) return;
    _exchange.serviceBell.wait(millisecondsUntil(_nextHealth), _client->getDescriptor(), POLLIN);
  }

  void connect() {
    Client client(_options.socketPath, kTimeLimit);
    if (_options.published.empty()) {
      client.call("stats");
    } else {
      // First of all listeners, so that none can stop the event or take its payload before.
      client.call("subscribe", {{"types", Json::array({"custom"})},
                                {"names", _options.published},
                                {"priority", std::numeric_limits<int>::min() + 1}});
    }
    _client = std::move(client);
    _retry.succeed();
    _nextHealth = {};
  }

  void disconnect(const std::string& cause) {
    if (_client) _nextHealth = {};
    _client.reset();
    _nextAttempt = _retry.fail(cause);
    reportHealth();
  }

  // Returns whether more may be waiting.
  bool takeEvents() {
    for (int count = 0; count < 256; ++count) {
      const std::optional<Json> notification = _client->nextEvent(0ms);
      if (!notification) return false;
      forward(notification->at("event"));
    }
    return true;
  }

  void forward(const Json& event) {
    if (_unanswered && _unanswered->at("name") == event.at("name") && hasSameData(*_unanswered, event)) {
      return _unanswered.reset();
    }
    Message message{_topics.ofEvent(event.at("name").get<std::string>()), payloadOf(event)};
    const std::lock_guard lock(_exchange.mutex);
    _exchange.outbound.push(std::move(message));
    _exchange.brokerBell.ring();
  }

  // Returns whether there was a message.
  bool postNext() {
    std::unique_lock lock(_exchange.mutex);
    const std::optional<Message> message = _exchange.inbound.pop();
    lock.unlock();
    if (!message) return false;
    try {
      post(toEvent(*message));
      ++_posted;
    } catch (const std::invalid_argument& error) {
      refuse(*message, error.what());
    } catch (const RequestError& error) {
      if (error.getCode() != kInvalidParams) {
        lock.lock();
        _exchange.inbound.putBack(*message);
        throw;
      }
      refuse(*message, error.what());
    }
    return true;
  }

  // The subscription hears what is posted here like any other event, and that one must not go back out.
  void post(const Json& event) {
    const bool hasEcho = std::ranges::count(_options.published, event["name"].get<std::string>()) != 0;
    Json route;
    try {
      route = _client->post(event);
    } catch (const ConnectionError&) {
      // A service that was only slow still dispatches it, so it is not sent twice.
      if (hasEcho) _unanswered = event;
      ++_unconfirmed;
      throw;
    }
    if (!hasEcho || route.empty()) return;

    // The echo came before the reply. If an equal event came with it, it is all one which of them is dropped.
    // A payload converter may have changed the data, and then the last of the name is the likeliest.
    std::vector<Json> others;
    while (std::optional<Json> notification = _client->nextEvent(0ms)) {
      Json& heard = notification->at("event");
      if (heard.at("name") == event["name"] && hasSameData(heard, event)) {
        for (const Json& other : others) forward(other);
        return;
      }
      others.push_back(std::move(heard));
      if (others.size() == kMostBeforeEcho) break;
    }
    const auto echo = std::find_if(others.rbegin(), others.rend(),
                                   [&](const Json& heard) { return heard.at("name") == event["name"]; });
    if (echo != others.rend()) others.erase(std::next(echo).base());
    for (const Json& other : others) forward(other);
  }

  void refuse(const Message& message, const std::string& cause) {
    ++_refused;
    if (_refusalWarnings.allows())
      _log("warning: a message for \"" + message.subject + "\" is dropped: " + cause);
  }

  void warnOfDrops() {
    std::unique_lock lock(_exchange.mutex);
    const std::uint64_t full = _exchange.outbound.droppedCount() + _exchange.inbound.droppedCount();
    const std::uint64_t oversized = _exchange.oversized;
    lock.unlock();
    if (full + oversized == _dropsLogged || !_dropWarnings.allows()) return;
    _dropsLogged = full + oversized;
    _log("warning: messages dropped so far: " + std::to_string(full) + " because the backlog was full, and " +
         std::to_string(oversized) + " larger than 1 MiB");
  }

  void reportHealth() {
    std::unique_lock lock(_exchange.mutex);
    if (!std::exchange(_exchange.wantsHealth, false) && Clock::now() < _nextHealth) return;
    lock.unlock();
    Json health = {{"online", true}, {"service", _client.has_value()}};
    if (_client) {
      Json stats = _client->call("stats");
      stats.erase("producers");  // It grows with the clients, and names them.
      health["stats"] = std::move(stats);
    }
    _nextHealth = Clock::now() + _options.healthInterval;
    lock.lock();
    health["published"] = _exchange.published;
    health["posted"] = _posted;
    health["backlog"] = _exchange.outbound.size() + _exchange.inFlight + _exchange.inbound.size();
    health["dropped"] = _exchange.outbound.droppedCount() + _exchange.inbound.droppedCount() +
                        _exchange.oversized + _refused + _unconfirmed;
    _exchange.health = health.dump();
    _exchange.isHealthNew = true;
    _exchange.brokerBell.ring();
  }

  const BridgeOptions& _options;
  const Topics& _topics;
  Exchange& _exchange;
  const Log& _log;
  Retry _retry;
  std::optional<Client> _client;
  std::optional<Json> _unanswered;  // A post whose echo may still come, on a later connection.
  Clock::time_point _nextAttempt;
  Clock::time_point _nextHealth;
  detail::RateLimit _refusalWarnings{1, 10s};
  detail::RateLimit _dropWarnings{1, 10s};
  std::uint64_t _posted = 0;
  std::uint64_t _refused = 0;
  std::uint64_t _unconfirmed = 0;
  std::uint64_t _dropsLogged = 0;
};

}  // namespace

void checkEventNames(const BridgeOptions& options) {
  Json names = {options.published, options.subscribed};
  for (const TopicRule& rule : options.topics) names.push_back(rule.name);
  sizeAsJson(names, "an event's name");
}

void runServiceSide(const BridgeOptions& options, const Topics& topics, Exchange& exchange, const Log& log,
                    const std::stop_token& stop) {
  ServiceSide(options, topics, exchange, log).run(stop);
}

}  // namespace inputbus::bridge
