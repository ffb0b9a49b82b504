#include "bus/dispatch/courier.h"

#include <algorithm>
#include <utility>

#include "bus/lane/merge_cell.h"
#include "core/routing/queued_run.h"
#include "inputbus/core/events/life_cycle.h"

namespace inputbus::detail {

using Kind = Message::Kind;

Courier::Courier(BusPort port, BusLog& log, bool mergeMoves)
    : _mergeMoves(mergeMoves), _context(port, *this), _log(log) {}

template <class Change>
void Courier::changeStreams(const Change& change) {
  _isChangingStreams = true;
  change();
  while (_deferredRelease) {
    const CancelReason reason = *std::exchange(_deferredRelease, std::nullopt);
    for (auto& [id, source] : _sources) source.stream.releaseHeld(reason);
  }
  _isChangingStreams = false;
}

void Courier::releaseHeld(CancelReason reason) {
  _deferredRelease = reason;
  if (!_isChangingStreams) changeStreams([] {});
}

void Courier::closeStreams(CancelReason reason) {
  changeStreams([&] {
    for (auto& [id, source] : _sources) source.stream.close(reason);
  });
}

std::uint64_t Courier::deliver(LaneReader& reader, std::uint64_t runLimit, std::uint64_t mark,
                               InputWatch input, Counter& finished) {
  _current = &reader.lane();
  Message& head = *reader.head();
  std::uint64_t lastTicket = head.ticket();
  const bool isCustom = head.isPlainCustom() && !isFromBeforeReset(reader.lane(), head);
  if ((isCustom || (head.kind() == Kind::FingerMove && !_mergeMoves)) && !_discards) [[likely]] {
    const MessageRun run(reader, runLimit, input, finished);
    const Message* last = isCustom ? deliverCustomEvents(run) : deliverFingerMoves(run, streamOf(reader));
    const auto count = static_cast<std::size_t>(last - &head) + 1;
    lastTicket = last->ticket();
    _dispatched += count;
    reader.pass(count);
    reader.freePlace();
  } else {
    reader.pass(1);
    deliverOther(reader, head, mark);
  }
  finished.add();
  _current = nullptr;
  return lastTicket;
}

Message* Courier::deliverCustomEvents(MessageRun run) {
  try {
    _context.port.dispatchCustomRun(run);
  } catch (...) {
    onListenerThrew(_current->device(), run.getName().text());
  }
  return run.current();
}

Message* Courier::deliverFingerMoves(MessageRun run, DeviceStream& stream) {
  for (;; run.advance()) {
    const Message& move = *run.current();
    const auto fingers = move.getBody<std::span<const RawTouch>>();
    readAhead(fingers.data());
    changeStreams([&] { stream.applyFrame({fingers}, move.getHead<Timestamp>(), false); });
    Arena::release(fingers.data(), fingers.size_bytes(), alignof(RawTouch));
    if (!run.hasNext()) return run.current();
  }
}

void Courier::deliverOther(LaneReader& reader, Message& message, std::uint64_t mark) {
  if (!message.takesPlace()) return deliverControl(reader, message);

  LaneCounters& counters = reader.lane().counters();
  if (message.kind() == Kind::MergedInput) return deliverMerged(reader, *message.getBody<MergeCell*>());

  Message own = message;  // Looking ahead in the lane can give its block back.
  const Outcome outcome = _discards ? Outcome::Dropped : deliverEvent(reader, own, mark);
  destroyContents(own);
  if (own.kind() == Kind::Press) counters.pressesTaken.add();
  reader.freePlace();
  if (outcome == Outcome::Dispatched) ++_dispatched;
  if (outcome == Outcome::Merged) counters.mergedAtDispatch.add();
  if (outcome == Outcome::Dropped) counters.droppedAtDispatch.add();
  if (_discards) ++_discarded;
}

Outcome Courier::deliverEvent(LaneReader& reader, Message& message, std::uint64_t mark) {
  if (message.isRawInput()) return deliverInput(reader, message, mark);
  if (message.kind() == Kind::Task) {
    guarded("(a posted function)", [&] { message.getHead<void (*)(void*)>()(message.payload().object); });
  } else {
    const NameRef name = nameOf(message);
    if (isFromBeforeReset(reader.lane(), message) && !isLifeCycleEvent(name.text())) return Outcome::Dropped;
    guarded(name.text(), [&] { _context.port.dispatchCustom(name, message.payload()); });
  }
  return Outcome::Dispatched;
}

Outcome Courier::deliverInput(LaneReader& reader, const Message& message, std::uint64_t mark) {
  const RawInput input = inputOf(message);
  const auto continuesMove = [&](const Message* next) {
    return next != nullptr && next->ticket() < mark && next->kind() == message.kind() &&
           inputOf(*next).index() == input.index();
  };
  const bool isMove = message.kind() == Kind::CursorMove || message.kind() == Kind::FingerMove;
  const bool hold = _mergeMoves && isMove && continuesMove(reader.head());

  DeviceStream& stream = streamOf(reader);
  Outcome outcome = Outcome::Dispatched;
  changeStreams([&] { outcome = stream.apply(input, message.getHead<Timestamp>(), hold); });
  reader.lane().counters().ignoredTouches.add(stream.takeIgnoredTouchCount());
  return outcome;
}

void Courier::deliverMerged(LaneReader& reader, MergeCell& cell) {
  const MergedMotion& motion = cell.claim();
  const std::size_t posts = motion.unmergedPosts;
  const std::size_t events = _discards ? 0 : motion.partCount();
  if (!_discards) changeStreams([&] { motion.applyTo(streamOf(reader)); });

  LaneCounters& counters = reader.lane().counters();
  counters.takenFromCell.add(posts - 1);
  reader.freePlace();
  (_discards ? counters.droppedAtDispatch : counters.mergedAtDispatch).add(posts - events);
  _dispatched += events;
  if (_discards) _discarded += posts;
}

void Courier::deliverControl(LaneReader& reader, const Message& message) {
  if (message.kind() == Kind::Close) reader.isClosed = true;
  if (message.kind() == Kind::Probe)
    _latency[reader.lane().priority()].add(std::chrono::steady_clock::now() - message.getHead<Timestamp>());
  if (!_discards) {
    changeStreams([&] {
      if (message.kind() == Kind::Open) streamOf(reader).open();
      if (message.kind() == Kind::Close && reader.stream != nullptr)
        reader.stream->close(CancelReason::DeviceLost);
      if (message.kind() != Kind::Cancel) return;
      const auto reason = message.getHead<CancelReason>();
      if (reason == CancelReason::Overflow) _log.overflowed(reader.lane().device().name);
      streamOf(reader).reset(reason);
    });
  }
  if (reader.isClosed) _sources.erase(reader.lane().device().id);
}

DeviceStream& Courier::makeStream(LaneReader& reader) {
  reader.stream =
      &_sources.try_emplace(reader.lane().device().id, _context, reader.lane()).first->second.stream;
  return *reader.stream;
}

void Courier::onListenerThrew(const Device& device, std::string_view eventName) {
  const auto source = _sources.find(device.id);
  (source != _sources.end() ? source->second.lane : *_current).counters().exceptions.add();
  _log.listenerThrew(device.name, eventName);
}

void Courier::onDropped(const Device& device, std::string_view what) { _log.dropped(device.name, what); }

}  // namespace inputbus::detail
