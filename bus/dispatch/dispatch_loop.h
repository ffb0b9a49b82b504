#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#include "bus/dispatch/bus_log.h"
#include "bus/dispatch/consumer.h"
#include "inputbus/bus/bus.h"
#include "inputbus/core/bus_link.h"

namespace inputbus::detail {

// Decides which thread runs the Consumer, and when: a bus's life from start to destruction, and the errors
// for calls that come on the wrong thread. Bus documents each call.
class DispatchLoop final : private BusLink {
 public:
  DispatchLoop(Bus& bus, EventDispatcher& dispatcher, const BusOptions& options);

  void attach();
  void start();
  std::size_t pump(std::optional<std::chrono::nanoseconds> budget);
  void flush();
  void stop();
  void bindToThisThread();
  bool runIfDispatchThread(const std::function<void()>& function);

  // The bus or its dispatcher is being destroyed. Only the first call acts.
  void shutDown() noexcept;

  // Throws, naming `caller`, unless this is the dispatch thread.
  Courier& courierFor(const char* caller);

  const std::shared_ptr<Hub>& hub() const { return _hub; }
  const BusOptions& options() const { return _options; }
  EventDispatcher& dispatcher() { return _dispatcher; }
  AdapterSlot& adapter() { return _consumer.adapter(); }
  BusLog& log() { return _log; }
  Latency latency(std::optional<Priority> priority) { return _consumer.courier().latency(priority); }

 private:
  class Busy;
  class Caller;

  CustomEventLane& findThreadLane() override { return _bus.threadLane(); }
  void discardQueuedCustomEvents() override;
  void countUnheard() override;
  void countMismatch() override;
  void warn(const std::string& line) override { _log.missed(line); }
  void pumpFrame(std::optional<std::chrono::nanoseconds> budget) override;
  void releaseHeldInput(CancelReason reason) override;
  bool holdsDispatchThread() const override { return _isStarted.load() || _busyDepth.load() > 0; }
  void onDispatcherDestroyed() noexcept override { shutDown(); }

  void join();

  Bus& _bus;
  EventDispatcher& _dispatcher;
  BusPort _port;
  const BusOptions _options;
  BusLog _log;
  const std::shared_ptr<Hub> _hub;
  const std::shared_ptr<FlushBarrier> _flushes = std::make_shared<FlushBarrier>();
  Consumer _consumer;

  // Seq_cst, and read from any thread to tell whether the role may pass.
  std::atomic<int> _busyDepth = 0;       // Above 0 while the dispatch thread is inside the bus.
  std::atomic<bool> _isStarted = false;  // Until the thread has been joined.
  std::atomic<bool> _isShutDown = false;
  std::atomic<std::uint64_t> _ownThread = 0;  // Its ThisThread::serial.

  std::mutex _threadMutex;  // Never taken by the bus's own thread.
  std::thread _thread;
};

}  // namespace inputbus::detail
