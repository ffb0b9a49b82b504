#include "bus/journal/player.h"

#include <algorithm>
#include <cmath>

#include "input/stream/mouse_path.h"
#include "inputbus/bus/bus.h"

namespace inputbus::journal {
namespace {

// Small, since a place may hold a payload or a route of megabytes.
constexpr std::size_t kLaneCapacity = 64;

// The recorded order is the order of dispatch, so all lanes are of one class, and nothing is overtaken again.
// An event that was recorded after a reset may be queued before the reset is replayed.
ProducerOptions laneOptions(InputOptions input = {}, std::vector<DeviceKind> kinds = {}) {
  return {.capacity = kLaneCapacity,
          .input = std::move(input),
          .kinds = std::move(kinds),
          .priority = Priority::Normal,
          .survivesReset = true};
}

bool isNear(Vec2 left, Vec2 right) {
  constexpr float kTolerance = 0.01F;
  return std::abs(left.x - right.x) < kTolerance && std::abs(left.y - right.y) < kTolerance;
}

}  // namespace

Player::Player(Bus& bus, std::optional<Size> frameSize, JournalCheck* check, std::stop_token stop)
    : _bus(bus),
      _frameSize(frameSize),
      _stop(std::move(stop)),
      _stagehand(bus.makeProducer("journal", laneOptions())) {
  if (check != nullptr) _matcher = check->_matcher;
}

void Player::start(const Header& header) {
  _cast.clear();
  _layout = header.layout;
  setScreen(header.screen);
}

void Player::setScreen(const Screen& screen) {
  _screen = screen;
  if (!_frameSize) note(_stagehand.post(RawFrameSize{screen.frame.width, screen.frame.height}, _stop));
}

Vec2 Player::toPixel(Vec2 position) const {
  const Vec2 pixel = _screen.toPixel(position);
  const Size frame = frameSize();
  return {pixel.x * (frame.width / _screen.frame.width), pixel.y * (frame.height / _screen.frame.height)};
}

template <class Task>
void Player::tellMatcher(Task task) {
  if (_matcher.expired()) return;
  auto tell = [weak = _matcher, task = std::move(task)] {
    if (const auto matcher = weak.lock()) task(*matcher);
  };
  note(_stagehand.postTask(std::move(tell), _stop));
}

void Player::expect(EventRecord event, int producer) {
  tellMatcher(
      [event = std::move(event), producer](RouteMatcher& matcher) { matcher.verify(event, producer); });
}

Role& Player::roleOf(const EventRecord& event) {
  if (Role* known = _cast.find(event.deviceId); known != nullptr && !known->closedId) return *known;
  _cast.remove(event.deviceId);
  const bool isController = std::ranges::count(event.kinds, DeviceKind::Controller) != 0;
  Producer producer = _bus.makeProducer(event.deviceName, laneOptions({.layout = _layout}, event.kinds));
  tellMatcher([id = producer.getId()](RouteMatcher& matcher) { matcher.watch(id); });
  return _cast.add(event.deviceId, {StandIn(std::move(producer), _stop), !event.kinds.empty(), isController});
}

bool Player::play(EventRecord event, Timestamp time) {
  if (event.isConnection()) return playConnection(std::move(event));
  Role& role = roleOf(event);
  const int producer = role.standIn.producer().getId();
  const bool isPlayed = playInput(role.standIn, event, time);
  _isRefused = _isRefused || role.standIn.isRefused();
  if (!isPlayed) return false;
  if (event.type == Event::Type::GAME_CONTROLLER) {
    role.isController = true;
    if (auto connection = std::exchange(role.expectedConnection, {}))
      expect(std::move(*connection), producer);
  }
  expect(std::move(event), producer);
  return true;
}

bool Player::playConnection(EventRecord event) {
  const bool isOfController = event.type == Event::Type::GAME_CONTROLLER;
  const bool isComing = event.phase == "connected";
  if (isComing && !isOfController) _cast.remove(event.deviceId);
  Role* role = isComing ? &roleOf(event) : _cast.find(event.deviceId);
  if (role == nullptr) return false;
  const bool isRaised = isOfController ? role->isController : role->isAnnounced;
  const int producer = role->closedId.value_or(role->standIn.producer().getId());
  if (isComing && isOfController && !isRaised) {
    role->expectedConnection = std::move(event);
    return true;
  }
  if (!isComing && isOfController && role->isAnnounced) {
    // Closing the producer raises both the controller's event and the device's, whose line follows.
    role->closedId = producer;
    role->standIn.producer() = Producer();
  } else if (!isComing) {
    _cast.remove(event.deviceId);
  }
  if (isRaised) expect(std::move(event), producer);
  return isRaised;
}

// It takes a custom event's data.
bool Player::playInput(StandIn& standIn, EventRecord& event, Timestamp time) {
  if (auto* custom = std::get_if<CustomValue>(&event.value)) {
    standIn.post(std::move(*custom), time);
    return true;
  }
  if (const auto* recorded = std::get_if<TouchValue>(&event.value)) {
    TouchValue touch = *recorded;
    for (TouchValue::Finger& finger : touch.fingers) {
      if (finger.position) finger.position = toPixel(*finger.position);
    }
    return standIn.play(std::move(touch), event.reason, time);
  }
  const auto& [input, place] = std::get<InputValue>(event.value);
  if (place) {
    const Vec2 pixel = toPixel(*place);
    if (const auto* move = std::get_if<RawMouseMove>(&input)) {
      moveCursor(standIn, pixel, *move, time);
      return true;
    }
    if (event.reason == CancelReason::None && !isNear(pixel, cursor())) moveCursor(standIn, pixel, {}, time);
  }
  return standIn.play(input, event.phase.starts_with("repeat"), event.reason, time);
}

// By the device's own motion if that leads to the recorded place, so that listeners get the same delta.
void Player::moveCursor(StandIn& mouse, Vec2 pixel, RawMouseMove move, Timestamp time) {
  const Vec2 reached = MousePath(move).follow(cursor(), frameSize());
  const bool isRelative = (move.dx != 0 || move.dy != 0) && isNear(reached, pixel);
  mouse.post(isRelative ? InputValue{move} : InputValue{move, pixel}, time);
  _cursor = isRelative ? reached : pixel;
}

}  // namespace inputbus::journal
