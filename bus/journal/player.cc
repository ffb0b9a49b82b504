#include "bus/journal/player.h"

#include <algorithm>
#include <cmath>

#include "input/stream/mouse_path.h"
#include "inputbus/bus/bus.h"
#include "inputbus/bus/json/payload_converters.h"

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

Player::Player(Bus& bus, const JournalPlayOptions& options, std::stop_token stop)
    : _bus(bus),
      _options(options),
      _stop(std::move(stop)),
      _stagehand(bus.makeProducer("journal", laneOptions())) {
  if (options.check != nullptr) _matcher = options.check->_matcher;
}

void Player::setStage(const Record& record) {
  if (const auto* header = std::get_if<Header>(&record)) {
    _cast.clear();
    _layout = header->layout;
    setScreen(header->screen);
  } else if (const auto* screen = std::get_if<Screen>(&record)) {
    setScreen(*screen);
  } else if (std::holds_alternative<Gap>(record)) {
    _cast.letGo();
  }
}

void Player::setScreen(const Screen& screen) {
  _screen = screen;
  if (!_options.frameSize)
    note(_stagehand.post(RawFrameSize{screen.frame.width, screen.frame.height}, _stop));
}

Vec2 Player::toPixel(Vec2 position) const {
  const Vec2 pixel = _screen.toPixel(position);
  const Size frame = frameSize();
  return {pixel.x * (frame.width / _screen.frame.width), pixel.y * (frame.height / _screen.frame.height)};
}

Role& Player::roleOf(const EventRecord& event, std::vector<DeviceKind> kinds) {
  if (Role* known = _cast.find(event.deviceId); known != nullptr && !known->closedId) return *known;
  _cast.remove(event.deviceId);
  const bool isAnnounced = !kinds.empty();
  const bool isController = std::ranges::count(kinds, DeviceKind::Controller) != 0;
  Producer producer = _bus.makeProducer(event.deviceName, laneOptions({.layout = _layout}, std::move(kinds)));
  if (_options.check != nullptr) {
    const auto watch = [weak = _matcher, id = producer.getId()] {
      if (const auto matcher = weak.lock()) matcher->watch(id);
    };
    note(_stagehand.postTask(watch, _stop));
  }
  return _cast.add(event.deviceId, {StandIn(std::move(producer), _stop), isAnnounced, isController});
}

bool Player::play(EventRecord event, std::size_t line, Timestamp time) {
  Expectation expected{.line = line, .event = std::move(event)};
  if (const auto* connection = std::get_if<Connection>(&expected.event.what)) {
    return playConnection(*connection, expected);
  }
  Role& role = roleOf(expected.event);
  expected.producer = role.standIn.producer().getId();
  const bool isPlayed = playInput(role, expected.event, time);
  _isRefused = _isRefused || role.standIn.isRefused();
  if (!isPlayed) return false;
  if (expected.event.title.starts_with("controller")) {
    role.isController = true;
    if (role.expectedConnection) expect(std::move(*role.expectedConnection));
    role.expectedConnection.reset();
  }
  expect(std::move(expected));
  return true;
}

bool Player::playConnection(const Connection& connection, Expectation& expected) {
  const int id = expected.event.deviceId;
  if (connection.isConnected) {
    if (!connection.isOfController) _cast.remove(id);
    Role& role = roleOf(expected.event, connection.kinds);
    expected.producer = role.standIn.producer().getId();
    if (connection.isOfController && !role.isController) {
      role.expectedConnection = std::move(expected);
      return true;
    }
    if (!connection.isOfController && !role.isAnnounced) return false;
  } else {
    Role* role = _cast.find(id);
    if (role == nullptr) return false;
    const bool isRaised = connection.isOfController ? role->isController : role->isAnnounced;
    // Closing the producer raises both the controller's event and the device's, whose line follows.
    expected.producer = role->closedId.value_or(role->standIn.producer().getId());
    if (connection.isOfController && role->isAnnounced) {
      role->closedId = expected.producer;
      role->standIn.producer() = Producer();
    } else {
      _cast.remove(id);
    }
    if (!isRaised) return false;
  }
  expect(std::move(expected));
  return true;
}

bool Player::playInput(Role& role, const EventRecord& event, Timestamp time) {
  StandIn& standIn = role.standIn;
  if (const auto* custom = std::get_if<Custom>(&event.what)) {
    Producer& producer = standIn.producer();
    note(custom->data ? postJson(producer, custom->name, std::move(*custom->data), _stop)
                      : producer.post(custom->name, _stop));
    return true;
  }
  if (const auto* recorded = std::get_if<TouchChange>(&event.what)) {
    TouchChange change = *recorded;
    for (RawTouch& touch : change.touches) {
      const Vec2 pixel = toPixel({touch.x, touch.y});
      touch = {touch.id, pixel.x, pixel.y, touch.force};
    }
    return standIn.play(change, event.reason, time);
  }
  if (const auto* move = std::get_if<MouseMove>(&event.what)) {
    moveCursor(standIn, toPixel(*event.cursor), move->deviceDelta, time);
    return true;
  }
  if (event.cursor && event.reason == CancelReason::None) {
    const Vec2 pixel = toPixel(*event.cursor);
    if (!isNear(pixel, cursor())) moveCursor(standIn, pixel, Vec2::ZERO, time);
  }
  if (const auto* button = std::get_if<ButtonChange>(&event.what))
    return standIn.play(*button, event.reason, time);
  return standIn.play(std::get<RawInput>(event.what), event.reason, time);
}

// By the device's own motion if that leads to the recorded place, so that listeners get the same delta.
void Player::moveCursor(StandIn& mouse, Vec2 pixel, Vec2 deviceDelta, Timestamp time) {
  const Size frame = frameSize();
  const RawMouseMove move{deviceDelta.x, deviceDelta.y};
  const Vec2 reached =
      MousePath(move).follow(cursor(), {std::max(frame.width - 1, 0.0F), std::max(frame.height - 1, 0.0F)});
  if (deviceDelta != Vec2::ZERO && isNear(reached, pixel)) {
    mouse.post(move, time);
    _cursor = reached;
  } else {
    mouse.post(RawMousePosition{pixel.x, pixel.y}, time);
    _cursor = pixel;
  }
}

void Player::expect(Expectation expected) {
  if (_options.check == nullptr) return;
  auto verify = [weak = _matcher, expected = std::move(expected)] {
    if (const auto matcher = weak.lock()) matcher->verify(expected);
  };
  note(_stagehand.postTask(std::move(verify), _stop));
}

}  // namespace inputbus::journal
