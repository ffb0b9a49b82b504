#pragma once

#include <deque>
#include <unordered_set>

#include "bus/journal/queued_routes.h"
#include "bus/journal/record.h"
#include "inputbus/bus/journal/journal_check.h"

namespace inputbus::journal {

// Pairs the events that a replay causes with the journal's lines. It belongs to the dispatch thread.
//
// A player queues verify() behind each line's input. One input can cause the events of several lines, as a
// cancel does, so routes wait here until their line comes.
class RouteMatcher final : public QueuedRoutes {
 public:
  RouteMatcher(EventDispatcher& dispatcher, Bus& bus) : QueuedRoutes(dispatcher), _bus(bus) {}

  // Other producers' events are no part of the replay.
  void watch(int producer) { _producers.insert(producer); }

  // `producer` is the ID that the event has in the replay.
  void verify(const EventRecord& expected, int producer);

  const std::optional<RouteDifference>& difference() const { return _difference; }
  std::size_t matchCount() const { return _matchCount; }

 private:
  struct Observed {
    int producer = 0;
    std::vector<int> touchIds;
    Route route;
  };

  bool onQueued(const Event& event) override;
  void onRouted(const Event& event, Route route) override;
  std::optional<Observed> take(const EventRecord& expected, int producer);

  Bus& _bus;
  std::unordered_set<int> _producers;
  Observed _current;
  std::deque<Observed> _waiting;
  std::optional<RouteDifference> _difference;
  std::size_t _matchCount = 0;
};

}  // namespace inputbus::journal
