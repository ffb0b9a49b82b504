#include "bus/cli/bridge/broker_session.h"

#include <mosquitto.h>
#include <poll.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>

namespace inputbus::bridge {
namespace {

using namespace std::chrono_literals;

constexpr int kAtLeastOnce = 1;
constexpr int kKeepAliveSeconds = 15;
constexpr std::size_t kMaxInFlight = 16;  // With the health message, within the 20 that brokers allow.
constexpr std::size_t kMaxPayload = std::size_t{1} << 20;
constexpr std::string_view kOffline = R"({"online":false})";

int portOf(const BrokerOptions& options) {
  return options.port != 0 ? options.port : options.usesTls() ? 8883 : 1883;
}

const char* orNull(const std::string& text) { return text.empty() ? nullptr : text.c_str(); }

void require(int result, const char* what) {
  if (result != MOSQ_ERR_SUCCESS)
    throw std::invalid_argument(std::string(what) + ": " + mosquitto_strerror(result));
}

mosquitto* makeClient(const std::string& id, void* owner) {
  [[maybe_unused]] static const int kInitialized = mosquitto_lib_init();
  mosquitto* client = mosquitto_new(id.c_str(), /*clean_session=*/true, owner);
  if (client == nullptr)
    throw std::system_error(errno, std::generic_category(), "cannot make an MQTT client");
  return client;
}

bool isStopping(Exchange& exchange) {
  const std::lock_guard lock(exchange.mutex);
  return exchange.isStopping;
}

}  // namespace

void runBrokerSide(const BrokerOptions& options, const Topics& topics, Exchange& exchange, const Log& log) {
  Retry retry("the broker at " + options.host + ':' + std::to_string(portOf(options)), log);
  for (bool isReturning = false; !isStopping(exchange); isReturning = true) {
    std::optional<std::string> cause;
    try {
      cause = BrokerSession(options, topics, exchange, log).run(retry, isReturning);
    } catch (const std::exception& error) {  // Such as a certificate that is being replaced.
      cause = error.what();
    }
    if (!cause) return;
    const Clock::time_point next = retry.fail(*cause);
    while (Clock::now() < next && !isStopping(exchange)) exchange.brokerBell.wait(millisecondsUntil(next));
  }
}

BrokerSession::BrokerSession(const BrokerOptions& options, const Topics& topics, Exchange& exchange, Log log)
    : _options(options),
      _topics(topics),
      _exchange(exchange),
      _log(std::move(log)),
      _client(makeClient(topics.home(), this), &mosquitto_destroy) {
  configure();
  setCallbacks();
}

BrokerSession::~BrokerSession() {
  const std::lock_guard lock(_exchange.mutex);
  for (; !_inFlight.empty(); _inFlight.pop_back())
    _exchange.outbound.putBack(std::move(_inFlight.back().second));
  _exchange.inFlight = 0;
}

void BrokerSession::configure() {
  mosquitto* client = _client.get();
  require(mosquitto_int_option(client, MOSQ_OPT_TCP_NODELAY, 1), "cannot set TCP_NODELAY");
  require(mosquitto_will_set(client, _topics.health().c_str(), kOffline.size(), kOffline.data(), kAtLeastOnce,
                             true),
          "cannot set the last will");
  require(mosquitto_username_pw_set(client, orNull(_options.username),
                                    _options.password ? _options.password->c_str() : nullptr),
          "cannot use the user name");
  if (!_options.usesTls()) return;
  const bool usesSystemCertificates = _options.caFile.empty();
  require(mosquitto_int_option(client, MOSQ_OPT_TLS_USE_OS_CERTS, usesSystemCertificates), "cannot use TLS");
  // OpenSSL would otherwise ask the terminal for an encrypted key's passphrase.
  const auto noPassphrase = [](char* /*buffer*/, int /*size*/, int /*isWriting*/, void* /*owner*/) {
    return 0;
  };
  require(
      mosquitto_tls_set(client, orNull(_options.caFile), usesSystemCertificates ? "/etc/ssl/certs" : nullptr,
                        orNull(_options.certificateFile), orNull(_options.keyFile), noPassphrase),
      "cannot use the files for TLS");
}

void BrokerSession::setCallbacks() {
  static constexpr auto kSelf = [](void* owner) { return static_cast<BrokerSession*>(owner); };
  mosquitto* client = _client.get();
  mosquitto_connect_callback_set(client,
                                 [](mosquitto*, void* owner, int code) { kSelf(owner)->onConnect(code); });
  mosquitto_publish_callback_set(client,
                                 [](mosquitto*, void* owner, int id) { kSelf(owner)->onAcknowledged(id); });
  mosquitto_message_callback_set(client, [](mosquitto*, void* owner, const mosquitto_message* message) {
    kSelf(owner)->onMessage(*message);
  });
  mosquitto_subscribe_callback_set(client, [](mosquitto*, void* owner, int, int count, const int* granted) {
    constexpr int kRefused = 0x80;
    if (count > 0 && *granted == kRefused)
      kSelf(owner)->_log("warning: the broker has refused a subscription");
  });
  mosquitto_log_callback_set(client, [](mosquitto*, void* owner, int level, const char* text) {
    if (level == MOSQ_LOG_ERR && kSelf(owner)->_cause.empty()) kSelf(owner)->_cause = text;
  });
}

void BrokerSession::onConnect(int code) {
  if (code != 0) {
    _cause = mosquitto_connack_string(code);
    return;
  }
  _isConnected = true;
  for (const std::string& filter : _topics.filters()) {
    mosquitto_subscribe(_client.get(), nullptr, filter.c_str(), kAtLeastOnce);
  }
}

void BrokerSession::onMessage(const mosquitto_message& message) {
  const std::string_view payload(static_cast<const char*>(message.payload), message.payloadlen);
  for (std::string& name : _topics.namesFor(message.topic, message.retain)) {
    const std::lock_guard lock(_exchange.mutex);
    if (payload.size() > kMaxPayload) {
      ++_exchange.oversized;
    } else {
      _exchange.inbound.push({std::move(name), std::string(payload)});
    }
    _exchange.serviceBell.ring();
  }
}

void BrokerSession::onAcknowledged(int id) {
  if (id == _healthId) _healthId = 0;
  const std::size_t count = std::erase_if(_inFlight, [id](const auto& sent) { return sent.first == id; });
  const std::lock_guard lock(_exchange.mutex);
  _exchange.published += count;
  _exchange.inFlight = _inFlight.size();
}

int BrokerSession::publish(const std::string& topic, const std::string& payload, bool retain, int& id) {
  return mosquitto_publish(_client.get(), &id, topic.c_str(), static_cast<int>(payload.size()),
                           payload.data(), kAtLeastOnce, retain);
}

int BrokerSession::sendDue() {
  std::unique_lock lock(_exchange.mutex);
  int result = MOSQ_ERR_SUCCESS;
  if (_healthId == 0 && std::exchange(_exchange.isHealthNew, false)) {
    const std::string health = _exchange.health;
    lock.unlock();
    result = publish(_topics.health(), health, true, _healthId);
    lock.lock();
  }
  while (result == MOSQ_ERR_SUCCESS && _inFlight.size() < kMaxInFlight && Clock::now() >= _holdUntil) {
    std::optional<Message> next = _exchange.outbound.pop();
    if (!next) break;
    auto& [id, message] = _inFlight.emplace_back(0, std::move(*next));
    _exchange.inFlight = _inFlight.size();
    lock.unlock();
    result = publish(message.subject, message.payload, false, id);
    lock.lock();
  }
  return result;
}

int BrokerSession::step(int milliseconds) {
  const short events = mosquitto_want_write(_client.get()) ? POLLIN | POLLOUT : POLLIN;
  _exchange.brokerBell.wait(milliseconds, mosquitto_socket(_client.get()), events);
  return mosquitto_loop(_client.get(), 0, 1);
}

std::optional<std::string> BrokerSession::run(Retry& retry, bool isReturning) {
  int result = mosquitto_connect(_client.get(), _options.host.c_str(), portOf(_options), kKeepAliveSeconds);
  while (result == MOSQ_ERR_SUCCESS && !_isConnected) {
    if (isStopping(_exchange)) return std::nullopt;
    result = step(1000);
  }
  if (result != MOSQ_ERR_SUCCESS) return describe(result);

  retry.succeed();
  {
    const std::lock_guard lock(_exchange.mutex);
    if (isReturning && _exchange.outbound.size() > 0)
      _holdUntil = Clock::now() + Retry::kLongestDelay + 500ms;
    _exchange.isHealthNew = false;
    _exchange.wantsHealth = true;
  }
  _exchange.serviceBell.ring();
  while (!isStopping(_exchange)) {
    result = sendDue();
    const int hold = millisecondsUntil(_holdUntil);
    if (result == MOSQ_ERR_SUCCESS) result = step(hold > 0 ? hold : 1000);
    if (result != MOSQ_ERR_SUCCESS) return describe(result);
  }
  leave();
  return std::nullopt;
}

// If the last words do not get through in time, the connection just ends, and the will says the same.
void BrokerSession::leave() {
  const Clock::time_point deadline = Clock::now() + 2s;
  const auto goesOn = [&] {
    return Clock::now() < deadline && step(millisecondsUntil(deadline)) == MOSQ_ERR_SUCCESS;
  };
  _holdUntil = {};
  while (sendDue() == MOSQ_ERR_SUCCESS && (!_inFlight.empty() || _healthId != 0)) {
    if (!goesOn()) return;
  }
  if (publish(_topics.health(), std::string(kOffline), true, _healthId) != MOSQ_ERR_SUCCESS) return;
  while (_healthId != 0) {
    if (!goesOn()) return;
  }
  mosquitto_disconnect(_client.get());
}

std::string BrokerSession::describe(int error) const {
  std::string cause =
      error == MOSQ_ERR_ERRNO ? std::generic_category().message(errno) : mosquitto_strerror(error);
  if (error == MOSQ_ERR_EAI) cause = "the host's name is not known";
  if (error == MOSQ_ERR_KEEPALIVE) cause = "it does not answer";
  if (!_cause.empty()) cause = _cause;
  if (cause.ends_with('.')) cause.pop_back();
  return cause;
}

}  // namespace inputbus::bridge
