#include "bus/dispatch/courier.h"

#include <algorithm>
#include <utility>

#include "bus/lane/merge_cell.h"
#include "core/routing/queued_run.h"

namespace inputbus::detail {

namespace {

using Kind = Message::Kind;

NameRef nameOf(const Message& custom) {
  if (custom.has(Message::kNameIsText)) return custom.getHead<const StoredName*>()->text();
  return NameRef(custom.getHead<const InternedName*>());
}

}  // namespace

Courier::Courier(BusPort port, BusLog& log, bool mergeMoves)
    : _mergeMoves(mergeMoves), _context(port, *this), _log(log) {}

template <class Change>
void Courier::changeStreams(const Change& change) {
  _isChangingStreams = true;
  change();
  while (const auto reason = std::exchange(_deferredRelease, std::nullopt)) {
    for (auto& [id, source] : _sources) source.stream.releaseHeld(*reason);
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
                               Counter& finished) {
  Message& head = *reader.head();
  std::uint64_t lastTicket = head.ticket();
  if (head.isPlainCustom() && !_discards) [[likely]] {
    Message* last = deliverRun(reader, runLimit, finished);
    destroyContents(*last);  // Only a name that has its message to itself can lie on the heap.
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
  return lastTicket;
}

// The hot loop. It finishes every message of the run but the last, which it returns.
Message* Courier::deliverRun(LaneReader& reader, std::uint64_t runLimit, Counter& finished) {
  Message* message = reader.head();
  const Message* last =
      message +
      std::min<std::uint64_t>(reader.leftInBatch() - 1, runLimit - std::min(runLimit, message->ticket() + 1));
  const NameRef name = nameOf(*message);
  Lane& lane = reader.lane();
  try {
    _context.port.dispatchCustomRun(name, message->inlinePayload(), [&](PayloadRef& payload) {
      if (message == last || !message[1].continues(*message)) return false;
      LaneReader::freePlaceOf(lane);
      finished.add();
      payload = (++message)->inlinePayload();
      return true;
    });
  } catch (...) {
    onListenerThrew(lane.device(), name.text());
  }
  return message;
}

void Courier::deliverOther(LaneReader& reader, Message& message, std::uint64_t mark) {
  if (!message.takesPlace()) return deliverControl(reader, message);

  LaneCounters& counters = reader.lane().counters();
  if (message.kind() == Kind::MergedInput) return deliverMerged(reader, *message.getBody<MergeCell*>());

  Message own = message;  // Looking ahead in the lane can overwrite the batch.
  const Outcome outcome = _discards ? Outcome::Dropped : deliverEvent(reader, own, mark);
  destroyContents(own);
  if (own.has(Message::kIsPress)) counters.pressesTaken.add();
  reader.freePlace();
  if (outcome == Outcome::Dispatched) ++_dispatched;
  if (outcome == Outcome::Merged) counters.mergedAtDispatch.add();
  if (outcome == Outcome::Dropped) counters.droppedAtDispatch.add();
  if (_discards) ++_discarded;
}

Outcome Courier::deliverEvent(LaneReader& reader, Message& message, std::uint64_t mark) {
  if (message.kind() == Kind::Input) return deliverInput(reader, message, mark);
  if (message.kind() == Kind::Task) {
    guarded("(a posted function)", [&] { message.getHead<void (*)(void*)>()(message.payload().object); });
  } else {
    const NameRef name = nameOf(message);
    guarded(name.text(), [&] { _context.port.dispatchCustom(name, message.payload()); });
  }
  return Outcome::Dispatched;
}

Outcome Courier::deliverInput(LaneReader& reader, const Message& message, std::uint64_t mark) {
  const auto input = message.getBody<RawInput>();
  const auto continuesMove = [&](const Message* next) {
    return next != nullptr && next->ticket() < mark && next->has(Message::kIsMove) &&
           next->getBody<RawInput>().index() == input.index();
  };
  const bool hold = _mergeMoves && message.has(Message::kIsMove) && continuesMove(reader.head());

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
    _latency.add(std::chrono::steady_clock::now() - message.getHead<Timestamp>());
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

DeviceStream& Courier::streamOf(LaneReader& reader) {
  if (reader.stream == nullptr) {
    reader.stream =
        &_sources.try_emplace(reader.lane().device().id, _context, reader.lane()).first->second.stream;
  }
  return *reader.stream;
}

void Courier::onListenerThrew(const Device& device, std::string_view eventName) {
  const auto source = _sources.find(device.id);
  (source != _sources.end() ? source->second.lane : *_current).counters().exceptions.add();
  _log.listenerThrew(device.name, eventName);
}

void Courier::onDropped(const Device& device, std::string_view what) { _log.dropped(device.name, what); }

}  // namespace inputbus::detail
