#pragma once

#include <deque>

#include "bus/journal/queued_routes.h"
#include "bus/journal/record.h"
#include "bus/lane/causes.h"
#include "inputbus/bus/journal/journal_check.h"

namespace inputbus::journal {

// Pairs the events that a replay causes with the journal's lines. It belongs to the dispatch thread.
//
// A player queues verify() behind each line's input. One input can cause the events of several lines, as a
// controller's coming does, so routes wait here until their line comes.
class RouteMatcher final : public QueuedRoutes {
 public:
  struct Result {
    std::optional<RouteDifference> difference;
    std::size_t matches = 0;
    std::size_t events = 0;
    std::size_t uncomparedPayloads = 0;
  };

  RouteMatcher(EventDispatcher& dispatcher, Bus& bus);

  // Other events are no part of the replay.
  void follow(const std::shared_ptr<detail::Replay>& replay) { _replay = replay; }
  // Events are missing, so what listeners have posted may never get its line.
  void forgetPosts() { _waitingPosts.clear(); }
  void setFile(std::string name) { _file = std::move(name); }

  // `producer` is the ID that the event has in the replay, or 0 if a listener posts it.
  void verify(const EventRecord& expected, int producer);
  void finish(std::size_t eventCount);

  const Result& result() const { return _result; }

 private:
  struct Observed {
    int producer = 0;
    std::vector<int> touchIds;
    KeyCode key{};
    std::string payload;
    RouteRecord record;
  };

  bool onQueued(const Event& event, const EventInfo& info) override;
  void onRouted(const Event& event, Route route) override;
  std::string payloadOf(const EventCustom& event) override;
  std::optional<Observed> take(const EventRecord& expected, int producer);
  void differ(const EventRecord& expected, std::string recorded, std::string replayed);

  Bus& _bus;
  const detail::Causes& _causes;
  LineParser _parser;
  std::weak_ptr<detail::Replay> _replay;
  std::string _file;
  Observed _current;
  std::uint64_t _postsBefore = 0;
  std::deque<Observed> _waiting;
  std::deque<Observed> _waitingPosts;
  Result _result;
};

}  // namespace inputbus::journal
