#include "bus/cli/bridge/echo_filter.h"

#include <algorithm>

namespace inputbus::bridge {
namespace {

constexpr std::size_t kMostBeforeEcho = 100000;

bool isSameEvent(const Json& left, const Json& right) {
  return left.at("name") == right.at("name") && left.value("data", Json()) == right.value("data", Json());
}

}  // namespace

std::vector<Json> EchoFilter::post(Client& client, const Json& event) {
  try {
    if (client.post(event).empty()) return {};
  } catch (const ConnectionError&) {
    _unanswered = event;
    throw;
  }

  // The echo came before the reply. If an equal event came with it, it is all one which of them is dropped.
  // A payload converter may have changed the data, and then the last of the name is the likeliest.
  std::vector<Json> others;
  while (std::optional<Json> notification = client.nextEvent({})) {
    Json& heard = notification->at("event");
    if (isSameEvent(heard, event)) return others;
    others.push_back(std::move(heard));
    if (others.size() == kMostBeforeEcho) break;
  }
  const auto echo = std::find_if(others.rbegin(), others.rend(),
                                 [&](const Json& heard) { return heard.at("name") == event["name"]; });
  if (echo != others.rend()) others.erase(std::next(echo).base());
  return others;
}

bool EchoFilter::isLateEcho(const Json& heard) {
  if (!_unanswered || !isSameEvent(*_unanswered, heard)) return false;
  _unanswered.reset();
  return true;
}

}  // namespace inputbus::bridge
