#include "bus/journal/route_matcher.h"

#include <algorithm>
#include <sstream>

#include "bus/json/json_writer.h"
#include "inputbus/bus/bus.h"
#include "inputbus/core/base/printable.h"

namespace inputbus {
namespace journal {
namespace {

// Far more than one input can cause: a cancel of every key and button there is.
constexpr std::size_t kMaxWaiting = 16384;

// A name as it reads back from a journal, where what is not UTF-8 has become U+FFFD.
std::string asWritten(const std::string& name) {
  if (std::ranges::all_of(name, [](unsigned char byte) { return byte < 0x80; })) return name;
  std::string text;
  JsonWriter(text).string(name);
  return nlohmann::json::parse(text).get<std::string>();
}

std::string describe(const EventRecord& event) {
  std::ostringstream text;
  text << event.name;
  const char* joint = " at (";
  const auto addPlace = [&](std::optional<Vec2> place) {
    if (place) text << std::exchange(joint, " and (") << place->x << ", " << place->y << ')';
  };
  if (const auto* touch = std::get_if<TouchValue>(&event.value)) {
    for (const TouchValue::Finger& finger : touch->fingers) addPlace(finger.position);
  } else if (const auto* value = std::get_if<InputValue>(&event.value)) {
    addPlace(value->cursor);
    if (const auto* key = std::get_if<RawKey>(&value->input)) text << ' ' << toString(key->key);
  }
  return text.str();
}

// A call or a raised event, as one point of comparison. It borrows from its route.
struct Point {
  int depth;              // Of the call, or of the call that raised the event.
  const RouteStep* call;  // Null for a raised event.
  std::string name;
  std::string_view inside;  // The event of a call, or the listener that raised an event.

  // The touch IDs of a raised event cannot be matched with the recorded ones.
  bool operator==(const Point& other) const {
    if (depth != other.depth || name != other.name) return false;
    if (call == nullptr || other.call == nullptr) return call == other.call;
    return call->outcome == other.call->outcome && (depth > 0 || call->touchId == other.call->touchId);
  }
};

// Each is followed by what happened inside it.
std::vector<Point> pointsOf(const Route& route, int depth = 0, std::vector<Point> points = {}) {
  auto raised = route.nested.begin();
  for (std::size_t index = 0; const RouteStep& call : route.steps) {
    points.push_back({depth, &call, asWritten(call.listener), route.event});
    for (; raised != route.nested.end() && raised->parentStep == index; ++raised) {
      points.push_back({depth, nullptr, asWritten(raised->event), call.listener});
      points = pointsOf(*raised, depth + 1, std::move(points));
    }
    ++index;
  }
  return points;
}

std::string describe(const std::vector<Point>& points, std::size_t index) {
  using detail::quote;
  if (index == points.size()) return points.empty() ? "no listener was called" : "nothing more happened";
  const auto& [depth, call, name, inside] = points[index];
  if (call == nullptr) return quote(inside) + " raised " + quote(name);
  std::string text = quote(name) + " was called";
  if (call->touchId) text += " for touch " + std::to_string(*call->touchId);
  const char* joint = ", and ";
  for (const std::string_view word : wordsOf(call->outcome))
    text.append(std::exchange(joint, " and ")).append(word);
  return depth == 0 ? text : text + ", in " + quote(inside);
}

// A replay's touch IDs differ if fingers were down when the recording began, or during a gap. They are
// matched by their place in the event.
void useRecordedIds(Route& route, const std::vector<int>& replayedIds, const TouchValue& recorded) {
  for (RouteStep& call : route.steps) {
    const std::size_t place = std::ranges::find(replayedIds, call.touchId) - replayedIds.begin();
    if (call.touchId && place < recorded.fingers.size()) call.touchId = recorded.fingers[place].id;
  }
}

}  // namespace

bool RouteMatcher::onQueued(const Event& event) {
  const Device* producer = event.getDevice() != nullptr ? event.getDevice() : _bus.getCurrentProducer();
  if (_difference || producer == nullptr) return false;
  // A producer announces itself as it is made, and so before the player can name it.
  const bool mayBeAnnouncement = !producer->kinds.empty() && detail::phaseOf(event) == "connected";
  if (!_producers.contains(producer->id) && !mayBeAnnouncement) return false;

  _current = {producer->id};
  if (event.getType() == Event::Type::TOUCH) {
    for (const Touch* touch : static_cast<const EventTouch&>(event).getTouches()) {
      _current.touchIds.push_back(touch->getID());
    }
  }
  return true;
}

void RouteMatcher::onRouted(const Event& /*event*/, Route route) {
  if (_waiting.size() == kMaxWaiting) _waiting.pop_front();
  route.event = asWritten(route.event);
  _current.route = std::move(route);
  _waiting.push_back(std::move(_current));
}

std::optional<RouteMatcher::Observed> RouteMatcher::take(const EventRecord& expected, int producer) {
  const auto fits = [&](const Observed& each) {
    return each.producer == producer && each.route.event == expected.name;
  };
  std::optional<Observed> taken;
  if (expected.reason != CancelReason::None || expected.isConnection()) {
    if (const auto first = std::ranges::find_if(_waiting, fits); first != _waiting.end()) {
      taken = std::move(*first);
      _waiting.erase(first);
    }
  } else {
    // The line's own input caused it just now. What came before only set the stage, and what came after,
    // such as the cancels that follow going to the background, belongs to the next lines.
    const auto last = std::find_if(_waiting.rbegin(), _waiting.rend(), fits);
    if (last != _waiting.rend()) taken = std::move(*last);
    _waiting.erase(_waiting.begin(), last.base());
  }
  return taken;
}

void RouteMatcher::verify(const EventRecord& expected, int producer) {
  std::optional<Observed> observed = take(expected, producer);
  if (_difference || !expected.route) return;
  const std::vector<Point> recorded = pointsOf(*expected.route);
  if (!observed) {
    _difference = {expected.line, describe(expected), describe(recorded, 0), "the event was not dispatched"};
    return;
  }
  if (const auto* touch = std::get_if<TouchValue>(&expected.value))
    useRecordedIds(observed->route, observed->touchIds, *touch);
  const std::vector<Point> replayed = pointsOf(observed->route);
  if (recorded == replayed) {
    ++_matchCount;
    return;
  }
  const std::size_t index = std::ranges::mismatch(recorded, replayed).in1 - recorded.begin();
  _difference = {expected.line, describe(expected), describe(recorded, index), describe(replayed, index)};
}

}  // namespace journal

JournalCheck::JournalCheck(EventDispatcher& dispatcher, Bus& bus)
    : _matcher(std::make_shared<journal::RouteMatcher>(dispatcher, bus)) {}

JournalCheck::~JournalCheck() = default;

const std::optional<RouteDifference>& JournalCheck::getDifference() const { return _matcher->difference(); }
std::size_t JournalCheck::getMatchCount() const { return _matcher->matchCount(); }

}  // namespace inputbus
