#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

namespace inputbus {

class Bus;
class EventDispatcher;

namespace journal {
class Player;
class RouteMatcher;
}  // namespace journal

// Where a replay's routing first left the recorded one. `event` may hold any bytes of a name.
struct RouteDifference {
  std::size_t line = 0;  // In the file, from 1. It is 0 if the journal had nothing to compare.
  std::string event;     // Such as "touch began at (10, 20)".
  std::string recorded;  // The first step that differs, such as `"ok" was called, and claimed`.
  std::string replayed;
  std::string file;
};

// Compares the routes of one replay with the recorded ones: pass it to playJournal. Make and destroy it on
// the dispatch thread, and ask it there, or from the playing thread once playJournal has returned.
class JournalCheck {
 public:
  JournalCheck(EventDispatcher& dispatcher, Bus& bus);
  JournalCheck(const JournalCheck&) = delete;
  JournalCheck& operator=(const JournalCheck&) = delete;
  ~JournalCheck();

  // A journal with no event that can be compared gives one too.
  const std::optional<RouteDifference>& getDifference() const;

  // The events whose routes were the same, up to the first difference.
  std::size_t getMatchCount() const;

  // The journal's other events: masked, skipped, with no route, or from the first difference on.
  std::size_t getUncomparedCount() const;

  // Of the events that listeners raised for those that matched: how many the journal has no payload for.
  std::size_t getUncomparedPayloadCount() const;

 private:
  friend class journal::Player;
  std::shared_ptr<journal::RouteMatcher> _matcher;  // The tasks that a player has queued hold it weakly.
};

}  // namespace inputbus
