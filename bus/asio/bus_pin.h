#pragma once

#include "inputbus/bus/lane/lane_writer.h"

namespace inputbus::detail {

class BusContext;
class DispatchLoop;

// Keeps a bus from being destroyed while it lives, if the bus is still there.
class BusPin {
 public:
  explicit BusPin(BusContext& context);
  BusPin(const BusPin&) = delete;
  BusPin& operator=(const BusPin&) = delete;
  ~BusPin();

  // Both are null if the bus has gone.
  DispatchLoop* loop() const { return _loop; }
  LaneWriter* threadLane() const;

 private:
  BusContext& _context;
  DispatchLoop* _loop;
};

}  // namespace inputbus::detail
