#include "bus/cli/bridge/broker_session.h"

#include <mosquitto.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>

namespace inputbus::bridge {
namespace {

using namespace std::chrono_literals;

constexpr int kAtLeastOnce = 1;
constexpr int kKeepAliveSeconds = 15;
constexpr auto kTick = 1s;                // libmosquitto looks at the keep-alive only when it is called.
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

}  // namespace

void runBrokerSide(const BrokerOptions& options, const Topics& topics, Exchange& exchange) {
  Retry retry("the broker at " + options.host + ':' + std::to_string(portOf(options)));
  for (bool isReturning = false; !exchange.isStopping; isReturning = true) {
    try {
      BrokerSession(options, topics, exchange).run(retry, isReturning);
    } catch (const std::exception& error) {  // Also a certificate that is being replaced.
      if (exchange.isStopping) return;
      const Clock::time_point next = retry.fail(error.what());
      while (Clock::now() < next && !exchange.isStopping) exchange.brokerLoop.waitUntil(next);
    }
  }
}

BrokerSession::BrokerSession(const BrokerOptions& options, const Topics& topics, Exchange& exchange)
    : _options(options),
      _topics(topics),
      _exchange(exchange),
      _client(makeClient(topics.home(), this), &mosquitto_destroy) {
  configure();
  setCallbacks();
}

BrokerSession::~BrokerSession() {
  for (; !_inFlight.empty(); _inFlight.pop_back())
    _exchange.outbound.putBack(std::move(_inFlight.back().second));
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
  mosquitto_subscribe_callback_set(client, [](mosquitto*, void*, int, int count, const int* granted) {
    constexpr int kRefused = 0x80;
    if (count > 0 && *granted == kRefused) cli::printWarning("the broker has refused a subscription");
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
    if (payload.size() > kMaxPayload) {
      ++_exchange.oversized;
      _exchange.serviceLoop.wake();
    } else {
      _exchange.inbound.push({std::move(name), std::string(payload)});
    }
  }
}

void BrokerSession::onAcknowledged(int id) {
  if (id == _healthId) _healthId = 0;
  if (std::erase_if(_inFlight, [id](const auto& sent) { return sent.first == id; }) != 0)
    _exchange.outbound.markDelivered();
}

void BrokerSession::publish(const Message& message, bool retain, int& id) {
  checkConnection(mosquitto_publish(_client.get(), &id, message.subject.c_str(),
                                    static_cast<int>(message.payload.size()), message.payload.data(),
                                    kAtLeastOnce, retain));
}

void BrokerSession::sendDue() {
  if (_healthId == 0) {
    if (const std::optional<Message> health = _exchange.health.take()) publish(*health, true, _healthId);
  }
  while (_inFlight.size() < kMaxInFlight && Clock::now() >= _holdUntil) {
    std::optional<Message> next = _exchange.outbound.take();
    if (!next) break;
    auto& [id, message] = _inFlight.emplace_back(0, std::move(*next));
    publish(message, false, id);
  }
}

void BrokerSession::step(Clock::time_point deadline) {
  _exchange.brokerLoop.waitUntil(deadline, mosquitto_socket(_client.get()),
                                 mosquitto_want_write(_client.get()));
  checkConnection(mosquitto_loop(_client.get(), 0, 1));
}

void BrokerSession::run(Retry& retry, bool isReturning) {
  checkConnection(
      mosquitto_connect(_client.get(), _options.host.c_str(), portOf(_options), kKeepAliveSeconds));
  while (!_isConnected) {
    if (_exchange.isStopping) return;
    step(Clock::now() + kTick);
  }
  retry.succeed();
  if (isReturning && _exchange.outbound.counts().waiting > 0)
    _holdUntil = Clock::now() + Retry::kLongestDelay + 500ms;
  _exchange.health.take();  // It is stale.
  _exchange.wantsHealth = true;
  _exchange.serviceLoop.wake();
  while (!_exchange.isStopping) {
    sendDue();
    step(_holdUntil > Clock::now() ? _holdUntil : Clock::now() + kTick);
  }
  leave();
}

// If the last words do not get through in time, the connection just ends, and the will says the same.
void BrokerSession::leave() {
  const Clock::time_point deadline = Clock::now() + 2s;
  _holdUntil = {};
  for (sendDue(); !_inFlight.empty() || _healthId != 0; sendDue()) {
    if (Clock::now() >= deadline) return;
    step(deadline);
  }
  publish({_topics.health(), std::string(kOffline)}, true, _healthId);
  while (_healthId != 0) {
    if (Clock::now() >= deadline) return;
    step(deadline);
  }
  mosquitto_disconnect(_client.get());
}

void BrokerSession::checkConnection(int result) const {
  if (result == MOSQ_ERR_SUCCESS) return;
  std::string cause =
      result == MOSQ_ERR_ERRNO ? std::generic_category().message(errno) : mosquitto_strerror(result);
  if (result == MOSQ_ERR_EAI) cause = "the host's name is not known";
  if (result == MOSQ_ERR_KEEPALIVE) cause = "it does not answer";
  if (!_cause.empty()) cause = _cause;
  if (cause.ends_with('.')) cause.pop_back();
  throw std::runtime_error(cause);
}

}  // namespace inputbus::bridge
