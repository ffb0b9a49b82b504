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

  bool isInside() const { return _place == Place::Inside; }

 private:
  // Times step back a little between producers, so only a header, with its new clock, leads back.
  enum class Place { Before, Inside, After };

  WallTime resolve(const JournalTime& time) const;

  const std::optional<JournalTime> _from;
  const std::optional<JournalTime> _to;
  std::optional<Header> _header;
  std::string _firstRun;
  WallTime _started;  // Of that run, by its latest header.
  std::map<int, std::vector<DeviceKind>> _kinds;
  Place _place = _from ? Place::Before : Place::Inside;
};

}  // namespace inputbus::journal
