#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <shared_mutex>

#include "bus/lane/by_priority.h"
#include "bus/lane/lane_table.h"
#include "bus/system/doorbell.h"
#include "inputbus/bus/lane/gate.h"
#include "inputbus/core/bus_link.h"

namespace inputbus::detail {

// What a bus shares with its lanes. It lives as long as any of them, so a Producer can outlive its bus.
struct Hub {
  explicit Hub(BusPort port) : _port(port) {}

  // Refuses new posts, and wakes whoever waits.
  void close() {
    closeGates();
    doorbell.ring();
    lanes.tellAll();
  }

  // Whoever finds one gate closed closes both before it says so. So once a post has given Closed, all do.
  void closeGates() {
    gates.normal.close();
    gates.input.close();
  }
  bool isClosed() const { return gates.normal.read().isClosed(); }

  // Asks the dispatcher a question from any thread. Gives a default value once the bus has let go of it.
  template <class Question>
  auto ask(const Question& question) const {
    const std::shared_lock lock(_portMutex);
    return _port ? question(*_port) : decltype(question(*_port)){};
  }

  bool isDispatchThread() const {
    return ask([](const BusPort& port) { return port.isDispatchThread(); });
  }

  // Whether this thread is the dispatch thread of any bus in the process that is between these two calls.
  static bool isAnyDispatchThread();
  void beginService() const;
  void endService() const;

  void forgetDispatcher() {
    const std::lock_guard lock(_portMutex);
    _port.reset();
  }

  ByPriority<Gate> gates;
  Doorbell doorbell;
  LaneTable lanes;
  bool mergesMoves = false;                     // Set before there is a lane.
  std::atomic<bool> isSamplingLatency = false;  // Relaxed: it orders nothing.

 private:
  mutable std::shared_mutex _portMutex;
  std::optional<BusPort> _port;
};

}  // namespace inputbus::detail
