#pragma once

#include <deque>
#include <map>
#include <set>

#include "bus/cli/bridge/exchange.h"
#include "bus/cli/bridge/mqtt_client.h"
#include "bus/cli/bridge/topics.h"

namespace inputbus::bridge {

// Sends the broker the events, in order and numbered, with their totals and the health message. It outlives
// connections, and sends again what one left unanswered. For the broker's thread.
class Publisher {
 public:
  Publisher(const Topics& topics, Exchange& exchange, std::uint64_t run)
      : _topics(topics), _exchange(exchange), _run(run) {}

  // For each connection. No event leaves before `holdUntil`. end() tells whether an event may be to blame.
  void begin(Clock::time_point holdUntil);
  bool end();

  // Returns when more falls due, even if nothing else happens.
  Clock::time_point sendDue(MqttClient& client);
  void onAnswer(int id, const char* refusal);

  // For a stop: nothing waits for its time any more.
  void hurry() { _isHurried = true; }
  bool isIdle() const;

 private:
  struct Event {
    Message message;
    std::uint64_t number = 0;  // Given when it is first sent, so what is dropped before leaves no gap.
    int id = 0;                // On this connection, once it is sent.
    int breaks = 0;            // Connections that ended while it was unanswered.
  };

  struct Stream {
    std::uint64_t numbered = 0;
    std::uint64_t accepted = 0;
    std::uint64_t announced = 0;
  };

  void sendHealth(MqttClient& client);
  void sendEvents(MqttClient& client);
  void sendTotals(MqttClient& client);
  bool send(MqttClient& client, Event& event);
  bool owesTotals() const;
  void drop(const Event& event, const std::string& reason);
  void warnOnce(const std::string& warning);

  const Topics& _topics;
  Exchange& _exchange;
  const std::uint64_t _run;
  std::deque<Event> _events;               // Taken from the exchange and not yet answered, oldest first.
  std::map<std::string, Stream> _streams;  // By topic.
  std::size_t _largestAccepted = 0;
  int _breaksAtHealth = 0;  // Connections in a row that ended before a health message was answered.
  bool _isHurried = false;

  struct Connection {
    Clock::time_point holdUntil;
    Clock::time_point totalsDueAt;
    bool takesTotals = true;
    std::set<int> totalIds;
    int healthId = 0;
    bool isProven = false;  // A health message has got through.
    bool isEventAlone = false;
    std::set<std::string> warnings;
  } _connection;
};

}  // namespace inputbus::bridge
