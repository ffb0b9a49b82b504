#pragma once

#include <map>

#include "bus/journal/record.h"
#include "inputbus/bus/journal/journal_play_options.h"

namespace inputbus::journal {

// The part of a journal between JournalPlayOptions's `from` and `to`. It must see every header and event, in
// order.
class Excerpt {
 public:
  explicit Excerpt(const JournalPlayOptions& options) : _from(options.from), _to(options.to) {}

  void onHeader(const Header& header);

  // Whether an event of this time is played.
  bool admits(std::optional<std::chrono::microseconds> time);

  // The same. It gives the first event of a device the kinds that an earlier line told.
  bool admits(EventRecord& event);

  bool hasBegun() const { return !_from; }
  bool isOver() const { return _isOver; }

 private:
  WallTime resolve(const JournalTime& time) const;

  std::optional<JournalTime> _from;  // Until it has been reached.
  const std::optional<JournalTime> _to;
  std::optional<Header> _header;
  std::string _firstRun;
  WallTime _started;  // Of that run, by its latest header.
  std::map<int, std::vector<DeviceKind>> _kinds;
  bool _isOver = false;
};

}  // namespace inputbus::journal
