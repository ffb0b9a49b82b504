#pragma once

#include <utility>

#include "inputbus/bus/lane/lane_queue.h"
#include "inputbus/bus/lane/room_watch.h"
#include "inputbus/input/producer_options.h"

namespace inputbus::detail {

// One producer's bounded queue: what its two ends share. LaneWriter is the producer's end, and LaneReader the
// consumer's.
struct Lane {
  bool isBusClosed() const { return gate.read().isClosed(); }

  // Sends the lane's last message. For its producer, or for the LaneTable while the lane has none.
  virtual void close() noexcept = 0;

  Gate& gate;
  const Device device;
  const ProducerOptions options;
  const Priority priority = options.getPriority();

  LaneQueue queue{options.capacity};
  LaneCounters counters;
  RoomWatch roomWatch{counters, options.capacity};

 protected:
  Lane(Gate& gate, Device device, ProducerOptions options)
      : gate(gate), device(std::move(device)), options(std::move(options)) {}
  ~Lane() = default;
};

}  // namespace inputbus::detail
