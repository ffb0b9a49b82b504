#include "bus/cli/bridge/publisher.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "bus/cli/terminal/messages.h"

namespace inputbus::bridge {
namespace {

constexpr std::size_t kMaxInFlight = 16;  // With the bridge's own messages, within the 20 that brokers allow.
constexpr std::size_t kMaxBytesInFlight = std::size_t{64} << 10;  // One more event may pass it.
constexpr std::chrono::seconds kTotalsInterval{1};

// A broker that tells no limit just ends the connection at a message that is too large. After the first break
// a message travels alone, so the later ones are its own doing.
constexpr int kMaxBreaks = 3;

}  // namespace

void Publisher::begin(Clock::time_point holdUntil) {
  _connection = {.holdUntil = holdUntil};
  for (auto& [topic, stream] : _streams) stream.announced = 0;
  _exchange.health.take();  // It is stale.
  _exchange.wantsHealth = true;
  _exchange.serviceLoop.wake();
}

bool Publisher::end() {
  if (_connection.healthId != 0 && !_connection.isProven) ++_breaksAtHealth;
  for (Event& event : _events) event.breaks += std::exchange(event.id, 0) != 0 ? 1 : 0;
  if (!_events.empty() && _events.front().breaks >= kMaxBreaks) {
    drop(_events.front(), "the connection ended each time that it was sent");
    _events.pop_front();
  }
  return std::exchange(_connection, {}).isEventAlone;
}

Clock::time_point Publisher::sendDue(MqttClient& client) {
  const auto hasCome = [this](Clock::time_point time) { return _isHurried || Clock::now() >= time; };
  if (!client.terms().isVersion5 || !client.terms().retains) _connection.takesTotals = false;
  if (!_connection.isEventAlone) sendHealth(client);
  if (!hasCome(_connection.holdUntil)) return _connection.holdUntil;
  sendEvents(client);
  if (!_connection.isEventAlone && _connection.totalIds.empty() && owesTotals()) {
    if (!hasCome(_connection.totalsDueAt)) return _connection.totalsDueAt;
    sendTotals(client);
  }
  return Clock::time_point::max();
}

void Publisher::sendHealth(MqttClient& client) {
  std::optional<Message> health = _connection.healthId == 0 ? _exchange.health.take() : std::nullopt;
  if (!health) return;
  if (!client.fits(*health) || _breaksAtHealth >= kMaxBreaks) {
    warnOnce("the health message seems too large for the broker, so it has only the bridge's counts");
    nlohmann::json brief = nlohmann::json::parse(health->payload);
    for (const char* member : {"stats", "last_gap", "dropped_by"}) brief.erase(member);
    health->payload = brief.dump();
  }
  if (client.fits(*health)) {
    _connection.healthId = client.retain(*health);
  } else {
    warnOnce("the broker's packets are too small for any health message");
    _connection.isProven = true;
  }
}

void Publisher::sendEvents(MqttClient& client) {
  std::size_t bytes = 0;
  for (std::size_t index = 0;
       index < kMaxInFlight && bytes < kMaxBytesInFlight && !_connection.isEventAlone;) {
    if (index == _events.size()) {
      std::optional<Message> next = _exchange.outbound.take();
      if (!next) return;
      _events.push_back({std::move(*next)});
    }
    Event& event = _events[index];
    const std::size_t size = event.message.payload.size();
    if (event.id == 0) {
      // Without serials, the events that a break takes along would arrive twice.
      const bool goesAlone = event.breaks > 0 || (!client.terms().isVersion5 && size > _largestAccepted);
      const bool isClear = index == 0 && _connection.healthId == 0 && _connection.totalIds.empty();
      if (goesAlone && !(isClear && (_connection.isProven || _isHurried))) return;
      if (!send(client, event)) {
        _events.erase(_events.begin() + static_cast<std::ptrdiff_t>(index));
        continue;
      }
      _connection.isEventAlone = goesAlone;
    }
    bytes += size;
    ++index;
  }
}

bool Publisher::send(MqttClient& client, Event& event) {
  Stream& stream = _streams[event.message.subject];
  const Serial serial{_run, event.number != 0 ? event.number : stream.numbered + 1};
  if (!client.fits(event.message, serial)) {
    drop(event, fmt::format("the broker takes packets of at most {}", client.terms().maxPacketSize));
    return false;
  }
  event.number = serial.number;
  stream.numbered = std::max(stream.numbered, serial.number);
  event.id = client.publish(event.message, serial);
  return true;
}

bool Publisher::owesTotals() const {
  const auto isOwed = [](const auto& entry) { return entry.second.accepted != entry.second.announced; };
  return _connection.takesTotals && std::ranges::any_of(_streams, isOwed);
}

void Publisher::sendTotals(MqttClient& client) {
  for (auto& [topic, stream] : _streams) {
    if (std::exchange(stream.announced, stream.accepted) == stream.accepted) continue;
    const Message total{_topics.totalOf(topic), Serial{_run, stream.accepted}.toText()};
    if (client.fits(total)) _connection.totalIds.insert(client.retain(total));
  }
  _connection.totalsDueAt = Clock::now() + kTotalsInterval;
}

void Publisher::onAnswer(int id, const char* refusal) {
  if (id == _connection.healthId) {
    _connection.healthId = 0;
    _connection.isProven = true;
    if (_breaksAtHealth < kMaxBreaks) _breaksAtHealth = 0;
    if (refusal != nullptr) warnOnce(std::string("the broker refuses the health message: ") + refusal);
  } else if (_connection.totalIds.erase(id) != 0) {
    if (refusal == nullptr) return;
    warnOnce(
        fmt::format("the broker refuses a total, so others see a loss only at the next event: {}", refusal));
  } else if (const auto event = std::ranges::find(_events, id, &Event::id); event != _events.end()) {
    if (refusal != nullptr) {
      drop(*event, std::string("the broker refused it: ") + refusal);
    } else {
      _streams[event->message.subject].accepted = event->number;
      _largestAccepted = std::max(_largestAccepted, event->message.payload.size());
      _exchange.outbound.markDelivered();
    }
    _events.erase(event);
    _connection.isEventAlone = false;
  }
}

bool Publisher::isIdle() const {
  return _exchange.outbound.counts().waiting == 0 && _connection.healthId == 0 &&
         _connection.totalIds.empty() && !owesTotals();
}

void Publisher::drop(const Event& event, const std::string& reason) {
  _exchange.losses.drop(Cause::Broker,
                        fmt::format("it has {} bytes for {}, and {}", event.message.payload.size(),
                                    detail::quoteStart(event.message.subject), reason));
  _exchange.outbound.markDiscarded();
}

void Publisher::warnOnce(const std::string& warning) {
  if (_connection.warnings.insert(warning).second) cli::printWarning(warning);
}

}  // namespace inputbus::bridge
