#pragma once

#include <deque>
#include <memory>

#include "bus/cli/bridge/exchange.h"
#include "bus/cli/bridge/retry.h"
#include "bus/cli/bridge/topics.h"

struct mosquitto;
struct mosquitto_message;

namespace inputbus::bridge {

// Keeps the broker's side going until the exchange says stop, with one session after another.
void runBrokerSide(const BrokerOptions& options, const Topics& topics, Exchange& exchange);

// One connection to the broker, for one thread. libmosquitto's own queue has no bound, so it is given only a
// few messages at a time. Those that the broker has not acknowledged go back to the exchange at the end.
class BrokerSession {
 public:
  // Does not connect. Throws std::invalid_argument for options that libmosquitto refuses.
  BrokerSession(const BrokerOptions& options, const Topics& topics, Exchange& exchange);
  BrokerSession(const BrokerSession&) = delete;
  BrokerSession& operator=(const BrokerSession&) = delete;
  ~BrokerSession();

  // Returns when it is told to stop, and throws std::runtime_error if the connection fails or ends. With
  // `isReturning`, a backlog is held back until other bridges have had the time to subscribe again.
  void run(Retry& retry, bool isReturning);

 private:
  void configure();
  void setCallbacks();
  void onConnect(int code);
  void onMessage(const mosquitto_message& message);
  void onAcknowledged(int id);
  void sendDue();
  void publish(const Message& message, bool retain, int& id);
  void step(Clock::time_point deadline);
  void leave();
  void checkConnection(int result) const;

  const BrokerOptions& _options;
  const Topics& _topics;
  Exchange& _exchange;
  std::deque<std::pair<int, Message>> _inFlight;  // By message ID, oldest first.
  int _healthId = 0;                              // Of a health message that is not yet acknowledged.
  bool _isConnected = false;
  std::string _cause;  // Of a failure, where it is known better than libmosquitto's code tells.
  Clock::time_point _holdUntil;
  std::unique_ptr<mosquitto, void (*)(mosquitto*)> _client;
};

}  // namespace inputbus::bridge
