#pragma once

#include "bus/cli/bridge/exchange.h"
#include "bus/cli/bridge/handover.h"
#include "bus/cli/bridge/mqtt_client.h"
#include "bus/cli/bridge/topic_rules.h"

namespace inputbus::bridge {

// Subscribes, queues each message once for the service, and finds out what never came. It outlives
// connections, and hands over to the next run. For the broker's thread.
class Receiver {
 public:
  Receiver(const BridgeOptions& options, const Topics& topics, const TopicRules& rules, Exchange& exchange,
           std::uint64_t run)
      : _options(options), _topics(topics), _rules(rules), _exchange(exchange), _run(run) {}

  // For each connection.
  void begin(MqttClient& client);
  void end() { _connection = {}; }

  // Returns when more falls due, even if nothing else happens.
  Clock::time_point sendDue(MqttClient& client);
  void onMessage(const MqttClient::Delivery& delivery);
  void onAnswer(int id, const char* refusal);

  // For a stop, once no more messages are taken or posted.
  void handOver(MqttClient& client);

 private:
  void takeOver(const Handover& earlier);
  void askForTotals(MqttClient& client);
  void onTotalsGranted();
  void noteKept(const MqttClient::Delivery& delivery);
  void enqueue(const MqttClient::Delivery& delivery);

  const BridgeOptions& _options;
  const Topics& _topics;
  const TopicRules& _rules;
  Exchange& _exchange;
  const std::uint64_t _run;
  Ledger _ledger{_exchange.losses};
  std::set<std::string> _filters;
  std::set<std::string> _staleFilters;  // The broker may still have them.
  std::optional<Clock::time_point> _firstConnected;
  bool _hasTakenOver = false;
  bool _canHandOver = false;  // The broker has accepted a handover, and so likely the totals too.
  bool _hasAskedForTotals = false;

  struct Connection {
    std::map<int, std::string> subscribing;  // Filters, by the ID of their answer.
    bool isSubscribed = false;
    std::size_t kept = 0;  // Messages that came before that, and so from the broker's queue.
    bool hasKeptUnnumbered = false;
    std::set<int> totalIds;
    Clock::time_point totalsDueAt = Clock::time_point::max();
    int handoverId = 0;
  } _connection;
};

}  // namespace inputbus::bridge
