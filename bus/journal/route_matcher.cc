#include "bus/journal/route_matcher.h"

#include <algorithm>
#include <sstream>

#include "bus/journal/reader.h"
#include "inputbus/bus/bus.h"
#include "inputbus/core/event_dispatcher.h"
#include "inputbus/core/events/event_touch.h"

namespace inputbus {
namespace journal {
namespace {

// Far more than one input can cause: a cancel of every key and button there is.
constexpr std::size_t kMaxWaiting = 16384;

std::string quote(const std::string& name) { return '"' + name + '"'; }

std::string describe(const EventRecord& event) {
  std::ostringstream text;
  text << event.title;
  if (const auto* change = std::get_if<TouchChange>(&event.what)) {
    for (const RawTouch& touch : change->touches) {
      text << (&touch == change->touches.data() ? " at (" : " and (") << touch.x << ", " << touch.y << ')';
    }
  } else if (event.cursor) {
    text << " at (" << event.cursor->x << ", " << event.cursor->y << ')';
  } else if (const auto* button = std::get_if<ButtonChange>(&event.what)) {
    if (const auto* key = std::get_if<RawKey>(&button->input)) text << ' ' << toString(key->key);
  }
  return text.str();
}

std::string describeTurn(const RouteEntry& turn) {
  std::string text = quote(turn.name) + " was called";
  if (turn.touchId) text += " for touch " + std::to_string(*turn.touchId);
  const CallOutcome& outcome = turn.outcome;
  const char* joint = ", and ";
  for (const auto& [happened, word] : {std::pair(outcome.claimed, "claimed"),
                                       {outcome.swallowed, "swallowed"},
                                       {outcome.stopped, "stopped"},
                                       {outcome.threw, "threw"}}) {
    if (happened) text.append(std::exchange(joint, " and ")).append(word);
  }
  return text;
}

// The entry at `index`, with the one that it happened inside.
std::string describeStep(const FlatRoute& route, std::size_t index) {
  if (index == route.size()) return route.empty() ? "no listener was called" : "nothing more happened";
  const RouteEntry& entry = route[index];
  if (entry.level == 0) return describeTurn(entry);
  while (route[index].level >= entry.level) --index;
  const std::string outer = quote(route[index].name);
  return entry.isTurn() ? describeTurn(entry) + ", in " + outer : outer + " raised " + quote(entry.name);
}

// A replay's touch IDs differ if fingers were down when the recording began, or during a gap. They are
// matched by their place in the event, which cannot be done for a raised event's.
void useRecordedIds(FlatRoute& route, const std::vector<int>& replayedIds, const EventRecord& recorded) {
  const auto* change = std::get_if<TouchChange>(&recorded.what);
  for (RouteEntry& entry : route) {
    if (entry.level != 0 || !entry.touchId || change == nullptr) continue;
    const std::size_t place = std::ranges::find(replayedIds, *entry.touchId) - replayedIds.begin();
    if (place < change->touches.size()) entry.touchId = change->touches[place].id;
  }
}

bool isSame(const RouteEntry& left, const RouteEntry& right) {
  return left.level == right.level && left.name == right.name && left.outcome == right.outcome &&
         (left.level != 0 || left.touchId == right.touchId);
}

}  // namespace

bool RouteMatcher::onQueued(const Event& event) {
  const Device* producer = event.getDevice() != nullptr ? event.getDevice() : _bus.getCurrentProducer();
  if (_difference || producer == nullptr) return false;
  // A producer announces itself as it is made, and so before the player can name it.
  const bool mayBeAnnouncement = !producer->kinds.empty() && titleOf(event).ends_with(" connected");
  if (!_producers.contains(producer->id) && !mayBeAnnouncement) return false;

  _current = {producer->id, asWritten(titleOf(event))};
  if (event.getType() == Event::Type::TOUCH) {
    for (const Touch* touch : static_cast<const EventTouch&>(event).getTouches()) {
      _current.touchIds.push_back(touch->getID());
    }
  }
  return true;
}

void RouteMatcher::onRouted(const Event& /*event*/, const FlatRoute& route) {
  if (_waiting.size() == kMaxWaiting) _waiting.pop_front();
  _current.route = route;
  for (RouteEntry& entry : _current.route) entry.name = asWritten(std::move(entry.name));
  _waiting.push_back(std::move(_current));
}

std::optional<RouteMatcher::Observed> RouteMatcher::take(const Expectation& expected) {
  const auto fits = [&](const Observed& each) {
    return each.producer == expected.producer && each.title == expected.event.title;
  };
  std::optional<Observed> taken;
  if (expected.event.reason != CancelReason::None ||
      std::holds_alternative<Connection>(expected.event.what)) {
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

void RouteMatcher::verify(const Expectation& expected) {
  std::optional<Observed> observed = take(expected);
  if (_difference || !expected.event.route) return;
  const FlatRoute& recorded = *expected.event.route;
  if (!observed) {
    _difference = {expected.line, describe(expected.event), describeStep(recorded, 0),
                   "the event was not dispatched"};
    return;
  }
  useRecordedIds(observed->route, observed->touchIds, expected.event);
  const auto [left, right] = std::ranges::mismatch(recorded, observed->route, isSame);
  if (left == recorded.end() && right == observed->route.end()) {
    ++_matchCount;
    return;
  }
  const std::size_t index = left - recorded.begin();
  _difference = {expected.line, describe(expected.event), describeStep(recorded, index),
                 describeStep(observed->route, index)};
}

}  // namespace journal

JournalCheck::JournalCheck(EventDispatcher& dispatcher, Bus& bus)
    : _matcher(std::make_shared<journal::RouteMatcher>(bus)) {
  dispatcher.addObserver(*_matcher);
}

JournalCheck::~JournalCheck() = default;

const std::optional<RouteDifference>& JournalCheck::getDifference() const { return _matcher->difference(); }
std::size_t JournalCheck::getMatchCount() const { return _matcher->matchCount(); }

}  // namespace inputbus
