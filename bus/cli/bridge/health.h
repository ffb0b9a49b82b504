#pragma once

#include "bus/cli/bridge/exchange.h"
#include "inputbus/bus/service/client.h"

namespace inputbus::bridge {

// Tells the broker and the operator how the bridge is doing. For the service's thread.
class Health {
 public:
  Health(Exchange& exchange, std::string topic, Clock::duration interval)
      : _exchange(exchange), _topic(std::move(topic)), _interval(interval) {}

  // Writes the health message if it is due or wanted. `client` is null while the service is away.
  void report(Client* client);
  Clock::time_point dueAt() const { return _dueAt; }

 private:
  Exchange& _exchange;
  const std::string _topic;
  const Clock::duration _interval;
  Clock::time_point _dueAt;
};

}  // namespace inputbus::bridge
