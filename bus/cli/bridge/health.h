#pragma once

#include "bus/cli/bridge/exchange.h"
#include "input/system/rate_limit.h"
#include "inputbus/bus/service/client.h"

namespace inputbus::bridge {

// Tells the broker and the operator how the bridge is doing. For the service's thread.
class Health {
 public:
  Health(Exchange& exchange, std::string topic, double seconds);

  // Writes the health message if it is due or wanted. `client` is null while the service is away.
  void report(Client* client);
  Clock::time_point dueAt() const { return _dueAt; }

  void warnOfDrops();

 private:
  Exchange& _exchange;
  const std::string _topic;
  const Clock::duration _interval;
  Clock::time_point _dueAt;
  detail::RateLimit _warnings{1, std::chrono::seconds(10)};
  std::uint64_t _dropsLogged = 0;
};

}  // namespace inputbus::bridge
