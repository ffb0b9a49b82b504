#pragma once

#include <atomic>
#include <deque>
#include <memory>

#include "bus/lane/hub.h"

namespace inputbus::journal {

// A journal's pauses. They hide what is dispatched while one lasts, and what was posted during one and is
// dispatched later. Safe on any thread.
//
// But a listener that ends the pause of an earlier event ends it at once, since the person is done with the
// dialog, however much input is queued.
class Pauses {
 public:
  explicit Pauses(std::shared_ptr<detail::Hub> hub) : _hub(std::move(hub)) {}

  void pause();
  void resume();
  bool isPaused() const { return _depth > 0; }

  // On the dispatch thread.
  bool hidesCurrentMessage();

 private:
  struct TicketRange {
    std::uint64_t first;
    std::uint64_t end;
  };

  std::optional<detail::Causes::Ticket> ticketOfThisThread() const;

  const std::shared_ptr<detail::Hub> _hub;

  // They change under the lock, and are sequentially consistent so that most events need none. resume() sets
  // the second before it lowers the first.
  std::atomic<int> _depth = 0;
  std::atomic<bool> _hasRanges = false;

  detail::Mutex _mutex;
  detail::ByPriority<std::uint64_t> _firstTickets INPUTBUS_GUARDED_BY(_mutex);
  std::optional<detail::Causes::Ticket> _pausedIn INPUTBUS_GUARDED_BY(_mutex);
  detail::ByPriority<std::deque<TicketRange>> _ranges INPUTBUS_GUARDED_BY(_mutex);
};

}  // namespace inputbus::journal
