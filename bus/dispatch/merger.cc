#include "bus/dispatch/merger.h"

#include <algorithm>
#include <functional>

namespace inputbus::detail {

Gate::State Merger::readMark() {
  const std::uint64_t voided = _hub.gate.voidedTickets();
  const Gate::State state = _hub.gate.read();
  _mark = state.ticket();
  _afterLastDelivered = 0;
  _dispatchedAtMark = _courier.dispatchedCount();
  if (voided != _voided) {
    _finished.add(voided - std::exchange(_voided, voided));
    _frontier = _mark;  // Which tickets they were is not known.
  }
  return state;
}

bool Merger::run(LaneReader& reader, std::uint64_t limit, Deadline deadline, Gaps gaps) {
  std::uint64_t afterLast = 0;
  bool hasTime = true;
  _courier.beginRun(reader.lane());
  while (hasTime) {
    const Message* head = reader.head();
    if (head == nullptr || head->ticket() >= limit ||
        (gaps == Gaps::End && head->ticket() != _finished.peek()))
      break;
    // With a deadline the clock is read after every event.
    afterLast = _courier.deliver(reader, deadline ? 0 : limit, _mark, _finished) + 1;
    hasTime = !isOutOfTime(deadline);
  }
  _courier.endRun();
  _afterLastDelivered = std::max(_afterLastDelivered, afterLast);
  _frontier = std::max(_frontier, afterLast);
  return hasTime;
}

bool Merger::drainBusyLane(Deadline deadline) {
  const std::uint64_t before = _finished.peek();
  if (_busy == nullptr || before != _frontier) return false;
  run(*_busy, _mark, deadline, Gaps::End);
  if (_finished.peek() == before) return false;
  if (leave(*_busy)) removeClosedLanes();
  return true;
}

bool Merger::drainAllLanes(Deadline deadline) {
  if (hasFinished(_mark)) return true;
  findHeads();
  bool hasTime = true;
  bool hasClosedLane = false;
  while (hasTime && !_heads.empty()) {
    std::ranges::pop_heap(_heads, std::greater(), &Head::ticket);
    _busy = _heads.back().reader;
    _heads.pop_back();
    const std::uint64_t limit = _heads.empty() ? _mark : _heads.front().ticket;
    hasTime = run(*_busy, limit, deadline, Gaps::Pass);

    if (const Message* next = _busy->head(); next != nullptr && next->ticket() < _mark) {
      _heads.push_back({next->ticket(), _busy});
      std::ranges::push_heap(_heads, std::greater(), &Head::ticket);
    } else {
      hasClosedLane |= leave(*_busy);
    }
  }
  for (const Head& head : _heads) leave(*head.reader);
  if (hasClosedLane) removeClosedLanes();
  return _heads.empty();
}

void Merger::findHeads() {
  for (auto& lane : _hub.lanes.takeNew()) _readers.push_back(std::make_unique<LaneReader>(std::move(lane)));
  _heads.clear();
  _heads.reserve(_readers.capacity());
  for (const auto& reader : _readers) {
    const Message* head = reader->head();
    if (head != nullptr && head->ticket() < _mark) _heads.push_back({head->ticket(), reader.get()});
  }
  std::ranges::make_heap(_heads, std::greater(), &Head::ticket);
}

bool Merger::leave(LaneReader& reader) {
  reader.lane().roomWatch().checkFully(reader.lane().counters().taken.peek());
  return reader.isClosed;
}

void Merger::removeClosedLanes() {
  if (_busy != nullptr && _busy->isClosed) _busy = nullptr;
  std::erase_if(_readers, [](const auto& reader) { return reader->isClosed; });
}

void Merger::releaseLanes() {
  _busy = nullptr;
  _readers.clear();
}

}  // namespace inputbus::detail
