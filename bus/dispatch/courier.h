#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "bus/dispatch/bus_log.h"
#include "bus/dispatch/lane_reader.h"
#include "bus/dispatch/latency_histogram.h"
#include "bus/dispatch/message_run.h"
#include "bus/lane/by_priority.h"
#include "input/stream/device_stream.h"

namespace inputbus::detail {

class MergeCell;

// Hands each message to the dispatcher, directly or through its device's stream, and counts what became of
// it. It belongs to the dispatch thread. No listener's exception gets past it.
class Courier final : private StreamReporter {
 public:
  Courier(BusPort port, BusLog& log, bool mergeMoves);

  // Delivers the lane's head, and returns the last ticket that it delivered. If the head is a plain custom
  // event or a move of fingers, so is the MessageRun behind it, below `runLimit`. `finished` counts each.
  // Tickets from `mark` on are not part of this pass.
  std::uint64_t deliver(LaneReader& reader, std::uint64_t runLimit, std::uint64_t mark, InputWatch input,
                        Counter& finished);

  // Custom events with lower tickets are destroyed and counted as dropped, but for the life-cycle events.
  void discardCustomEventsBelow(ByPriority<std::uint64_t> tickets) { _firstAfterReset = tickets; }

  // From now on messages are destroyed and counted as dropped, and no listener is called.
  void startDiscarding() { _discards = true; }

  // If a raw event is being applied, this happens after it.
  void releaseHeld(CancelReason reason);
  void closeStreams(CancelReason reason);
  void forgetStreams() { _sources.clear(); }

  std::size_t dispatchedCount() const { return _dispatched; }
  std::size_t discardedCount() const { return _discarded; }
  Lane* currentLane() const { return _current; }
  const Device* currentProducer() const { return _current != nullptr ? &_current->device() : nullptr; }
  const std::vector<KeyCode>& heldKeys() const { return _context.heldKeys; }

  // Safe on any thread.
  Latency latency(std::optional<Priority> priority) const {
    return priority ? _latency[*priority].summary()
                    : LatencyHistogram::summaryOf({&_latency.input, &_latency.normal});
  }

 private:
  struct Source {
    Source(StreamContext& context, Lane& sourceLane)
        : lane(sourceLane), stream(context, lane.device(), lane.options()) {}

    Lane& lane;
    DeviceStream stream;
  };

  template <class Call>
  void guarded(std::string_view eventName, const Call& call) {
    try {
      call();
    } catch (...) {
      onListenerThrew(_current->device(), eventName);
    }
  }

  // Runs something that changes streams, and then a release that it set off.
  template <class Change>
  void changeStreams(const Change& change);

  bool isFromBeforeReset(const Lane& lane, const Message& message) const {
    return message.ticket() < _firstAfterReset[lane.priority()] && !lane.options().survivesReset;
  }

  // The hot loops. Each finishes every message of its run but the last, which it returns.
  Message* deliverCustomEvents(MessageRun run);
  Message* deliverFingerMoves(MessageRun run, DeviceStream& stream);

  void deliverOther(LaneReader& reader, Message& message, std::uint64_t mark);
  void deliverControl(LaneReader& reader, const Message& message);
  Outcome deliverEvent(LaneReader& reader, Message& message, std::uint64_t mark);
  Outcome deliverInput(LaneReader& reader, const Message& message, std::uint64_t mark);
  void deliverMerged(LaneReader& reader, MergeCell& cell);
  DeviceStream& streamOf(LaneReader& reader) {
    return reader.stream != nullptr ? *reader.stream : makeStream(reader);
  }
  DeviceStream& makeStream(LaneReader& reader);

  void onListenerThrew(const Device& device, std::string_view eventName) override;
  void onDropped(const Device& device, std::string_view what) override;

  Lane* _current = nullptr;
  bool _discards = false;
  const bool _mergeMoves;
  bool _isChangingStreams = false;
  std::optional<CancelReason> _deferredRelease;
  std::size_t _dispatched = 0;
  std::size_t _discarded = 0;
  StreamContext _context;
  BusLog& _log;
  std::map<int, Source> _sources;  // By device ID.
  ByPriority<std::uint64_t> _firstAfterReset;
  ByPriority<LatencyHistogram> _latency;
};

}  // namespace inputbus::detail
