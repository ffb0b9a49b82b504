#include "bus/cli/bridge/health.h"

#include <malloc.h>

#include <nlohmann/json.hpp>

namespace inputbus::bridge {

void Health::report(Client* client) {
  if (!_exchange.wantsHealth.exchange(false) && Clock::now() < _dueAt) return;
  nlohmann::json health = {{"online", true}, {"service", client != nullptr}};
  health["mqtt"] = _exchange.speaksVersion5 ? "5" : "3.1.1";
  if (client != nullptr) {
    health["stats"] = client->call("stats");
    health["stats"].erase("producers");  // It grows with the clients, and names them.
  }
  // A message is counted as dropped before it leaves the backlog, so in this order none is overlooked.
  const MessageQueue::Counts out = _exchange.outbound.counts();
  const MessageQueue::Counts in = _exchange.inbound.counts();
  health["published"] = out.delivered;
  health["posted"] = in.delivered;
  health["backlog"] = out.waiting + in.waiting;
  _exchange.losses.addTo(health);
  _exchange.health.push({_topic, health.dump()});
  _exchange.losses.logHeldBack();
  if (out.waiting + in.waiting == 0) malloc_trim(0);  // glibc would keep what a backlog once took.
  _dueAt = Clock::now() + _interval;
}

}  // namespace inputbus::bridge
