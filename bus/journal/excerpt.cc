#include "bus/journal/excerpt.h"

namespace inputbus::journal {

void Excerpt::onHeader(const Header& header) {
  if (!_header) _firstRun = header.run;
  if (!_header || (!header.run.empty() && header.run == _firstRun)) _started = header.started;
  if (_header && !header.continues(*_header)) _kinds.clear();
  _header = header;
}

WallTime Excerpt::resolve(const JournalTime& time) const {
  if (const auto* moment = std::get_if<WallTime>(&time)) return *moment;
  return _started + std::get<std::chrono::microseconds>(time);
}

bool Excerpt::admits(std::optional<std::chrono::microseconds> time) {
  if (!time || !_header) return hasBegun();
  const WallTime moment = _header->started + *time;
  if (_from && moment >= resolve(*_from)) _from.reset();
  _isOver = hasBegun() && _to && moment > resolve(*_to);
  return hasBegun() && !_isOver;
}

bool Excerpt::admits(EventRecord& event) {
  const bool isAdmitted = admits(event.time);
  const bool hasGone = event.type == Event::Type::DEVICE && event.phase == "disconnected";
  if (!isAdmitted && !hasGone && !event.kinds.empty()) {
    _kinds[event.deviceId] = event.kinds;
  } else if (isAdmitted || hasGone) {
    auto earlier = _kinds.extract(event.deviceId);
    if (earlier && event.kinds.empty()) event.kinds = std::move(earlier.mapped());
  }
  return isAdmitted;
}

}  // namespace inputbus::journal
