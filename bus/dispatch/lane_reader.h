#pragma once

#include <array>
#include <memory>
#include <utility>

#include "inputbus/bus/lane/lane.h"

namespace inputbus {
class DeviceStream;
}

namespace inputbus::detail {

// The consumer's end of a lane: the batch that it has taken out.
class alignas(kCacheLine) LaneReader {
 public:
  explicit LaneReader(std::shared_ptr<Lane> lane) : _lane(std::move(lane)) {}

  // The lane's oldest message, or null. A refill overwrites the messages that were passed before.
  Message* head() { return _next != _end || refill() ? _next : nullptr; }
  std::size_t leftInBatch() const { return _end - _next; }
  void pass(std::size_t count) { _next += count; }

  // A message has been dealt with, and gives up its place.
  void freePlace() { freePlaceOf(*_lane); }
  static void freePlaceOf(Lane& lane) { lane.roomWatch().check(lane.counters().taken.add()); }

  Lane& lane() const { return *_lane; }

  DeviceStream* stream = nullptr;  // Made at the lane's first input.
  bool isClosed = false;

 private:
  using Batch = std::array<Message, Lane::kBatchSize>;

  bool refill() {
    _next = _batch->data();
    _end = _next + _lane->take(*_batch);
    if (_next == _end) return false;
    _lane->counters().noteDepth(_lane->counters().depth());
    return true;
  }

  std::shared_ptr<Lane> _lane;
  std::unique_ptr<Batch> _batch = std::make_unique_for_overwrite<Batch>();
  Message* _next = nullptr;
  Message* _end = nullptr;
};

}  // namespace inputbus::detail
