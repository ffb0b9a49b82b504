#include "bus/cli/bridge/health.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "bus/cli/terminal/messages.h"

namespace inputbus::bridge {

Health::Health(Exchange& exchange, std::string topic, double seconds)
    : _exchange(exchange),
      _topic(std::move(topic)),
      _interval(std::chrono::round<Clock::duration>(std::chrono::duration<double>(seconds))) {}

void Health::report(Client* client) {
  if (!_exchange.wantsHealth.exchange(false) && Clock::now() < _dueAt) return;
  nlohmann::json health = {{"online", true}, {"service", client != nullptr}};
  if (client != nullptr) {
    health["stats"] = client->call("stats");
    health["stats"].erase("producers");  // It grows with the clients, and names them.
  }
  const MessageQueue::Counts out = _exchange.outbound.counts();
  const MessageQueue::Counts in = _exchange.inbound.counts();
  health["published"] = out.delivered;
  health["posted"] = in.delivered;
  health["backlog"] = out.waiting + in.waiting;
  health["dropped"] = out.overflowed + in.overflowed + in.discarded + _exchange.oversized;
  _exchange.health.push({_topic, health.dump()});
  _dueAt = Clock::now() + _interval;
}

void Health::warnOfDrops() {
  const std::uint64_t full = _exchange.outbound.counts().overflowed + _exchange.inbound.counts().overflowed;
  const std::uint64_t oversized = _exchange.oversized;
  if (full + oversized == _dropsLogged || !_warnings.allows()) return;
  _dropsLogged = full + oversized;
  cli::printWarning(fmt::format(
      "messages dropped so far: {} because the backlog was full, and {} larger than 1 MiB", full, oversized));
}

}  // namespace inputbus::bridge
