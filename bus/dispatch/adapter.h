#pragma once

#include <memory>

#include "bus/system/read_mostly.h"

namespace inputbus::detail {

// The state that the Asio adapter keeps for one bus.
class Adapter {
 public:
  virtual ~Adapter() = default;

  // The last event has been dispatched or discarded, on this thread.
  virtual void onBusEnded() noexcept = 0;
  virtual void onBusDestroyed() noexcept = 0;
};

// Lets a bus own its adapter without knowing of Asio. Null until the adapter has been made.
using AdapterSlot = ReadMostly<std::shared_ptr<Adapter>>;

}  // namespace inputbus::detail
