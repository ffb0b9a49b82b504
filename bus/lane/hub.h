#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <shared_mutex>

#include "bus/lane/doorbell.h"
#include "bus/lane/lane_table.h"
#include "inputbus/bus/lane/gate.h"
#include "inputbus/core/bus_link.h"

namespace inputbus::detail {

// What a bus shares with its lanes. It lives as long as any of them, so a Producer can outlive its bus.
struct Hub {
  explicit Hub(BusPort port) : _port(port) {}

  // Refuses new posts, and wakes whoever waits.
  void close() {
    gate.close();
    doorbell.ring();
    lanes.tellAll();
  }

  // Asks the dispatcher a question from any thread. Gives a default value once the bus has let go of it.
  template <class Question>
  auto ask(const Question& question) const {
    const std::shared_lock lock(_portMutex);
    return _port ? question(*_port) : decltype(question(*_port)){};
  }

  bool isDispatchThread() const {
    return ask([](const BusPort& port) { return port.isDispatchThread(); });
  }

  void forgetDispatcher() {
    const std::lock_guard lock(_portMutex);
    _port.reset();
  }

  Gate gate;
  Doorbell doorbell;
  LaneTable lanes;
  bool mergesMoves = false;                     // Set before there is a lane.
  std::atomic<bool> isSamplingLatency = false;  // Relaxed: it orders nothing.

 private:
  mutable std::shared_mutex _portMutex;
  std::optional<BusPort> _port;
};

}  // namespace inputbus::detail
