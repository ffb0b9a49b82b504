#pragma once

#include <atomic>
#include <boost/asio/execution_context.hpp>
#include <cstdint>
#include <map>
#include <memory>
#include <thread>

#include "bus/dispatch/dispatch_loop.h"
#include "inputbus/bus/asio/bus_pin.h"
#include "inputbus/bus/asio/wait.h"

namespace inputbus::detail {

// One bus as an Asio execution context: the home of its strands and timers, and of its open waits. The bus
// and its executors share it. Safe on any thread.
class BusContext final : public boost::asio::execution_context, public Adapter {
 public:
  explicit BusContext(DispatchLoop& loop) : _loop(loop) {}

  // For the dispatch thread.
  EventDispatcher& dispatcher() { return _loop.dispatcher(); }

  // Keeps a wait until it is taken, or aborts it as the bus ends. False if the bus has ended already.
  bool add(const std::shared_ptr<Wait>& wait);

  // Whoever takes a wait completes it. False if somebody else has.
  bool take(const Wait& wait);

  // Whether this thread is aborting the last waits. It then stands in for the dispatch thread.
  bool isEndingOnThisThread() const {
    return _endingThread.load(std::memory_order_relaxed) == std::this_thread::get_id();
  }

 private:
  friend class BusPin;

  void onBusEnded() noexcept override;
  void onBusDestroyed() noexcept override;

  DispatchLoop& _loop;

  // Sequentially consistent: a pin counts itself and then reads the flag, and the bus does the reverse.
  std::atomic<int> _pins = 0;
  std::atomic<bool> _isBusGone = false;

  std::atomic<std::thread::id> _endingThread;  // Orders nothing: a thread looks only for itself.

  Mutex _mutex;
  std::map<std::uint64_t, std::shared_ptr<Wait>> _waits INPUTBUS_GUARDED_BY(_mutex);  // By number.
  std::uint64_t _lastNumber INPUTBUS_GUARDED_BY(_mutex) = 0;
  bool _hasEnded INPUTBUS_GUARDED_BY(_mutex) = false;
};

}  // namespace inputbus::detail
