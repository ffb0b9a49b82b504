#include "bus/dispatch/dispatch_loop.h"

#include <pthread.h>

#include <stdexcept>
#include <string>

#include "inputbus/core/event_dispatcher.h"

namespace inputbus::detail {

class DispatchLoop::Busy {
 public:
  explicit Busy(DispatchLoop& loop) : _depth(loop._busyDepth) { ++_depth; }
  Busy(const Busy&) = delete;
  Busy& operator=(const Busy&) = delete;
  ~Busy() { --_depth; }

 private:
  std::atomic<int>& _depth;
};

DispatchLoop::DispatchLoop(Bus& bus, EventDispatcher& dispatcher, const BusOptions& options)
    : _bus(bus),
      _dispatcher(dispatcher),
      _port(dispatcher),
      _options(options),
      _log(options.logger),
      _hub(std::make_shared<Hub>(_port)),
      _consumer(*_hub, *_flushes, _port, _log, options) {}

void DispatchLoop::start() {
  const auto check = [this] {
    if (_hub->gate.read().isClosed())
      throw std::logic_error("Bus::start: the bus has stopped; make a new Bus");
    if (_isStarted.load()) throw std::logic_error("Bus::start: the bus is started already");
  };
  check();  // Before the lock too, which a listener must not wait for.
  if (_hub->isDispatchThread() && isInCallback()) {
    throw std::logic_error("Bus::start cannot run in a callback; call it after the dispatch returns");
  }
  const std::lock_guard lock(_threadMutex);
  check();
  _isStarted.store(
      true);  // Before this look at _busyDepth; pump() does the reverse, so one of them gives way.
  if (_busyDepth.load() > 0) {
    _isStarted.store(false);
    throw std::logic_error("Bus::start: another thread is pumping; call start() on that thread");
  }
  _port.giveUpDispatchThread();
  try {
    _thread = std::thread([this] {
      pthread_setname_np(pthread_self(), "inputbus");
      const Busy busy(*this);
      _port.takeDispatchThread();
      _consumer.runToEnd();
    });
  } catch (...) {
    _port.takeDispatchThread();
    _isStarted.store(false);
    throw;
  }
}

std::size_t DispatchLoop::pump(std::optional<std::chrono::nanoseconds> budget) {
  if (_isShutDown.load()) return 0;
  if (!_port.isDispatchThread()) {
    throw std::logic_error(
        _isStarted.load()
            ? "Bus::pump: the bus runs on its own thread; call flush() to wait for it"
            : "Bus::pump must run on the dispatch thread; call bindToThisThread() first, or flush()");
  }
  if (isInCallback())
    throw std::logic_error("Bus::pump cannot run in a callback; return from it, or call post()");
  const Busy busy(*this);
  if (_isStarted.load())
    throw std::logic_error("Bus::pump: another thread has started the bus; call flush()");
  Merger::Deadline deadline;
  if (budget) deadline = std::chrono::steady_clock::now() + WaitLimit(*budget).timeout();
  return _consumer.pump(deadline);
}

void DispatchLoop::flush() {
  if (_hub->isDispatchThread()) {
    if (isInCallback()) {
      throw std::logic_error(
          "Bus::flush in a callback would wait for itself; post() an event to go on from instead");
    }
    pump(std::nullopt);
    return;
  }
  const std::shared_ptr<FlushBarrier> flushes =
      _flushes;  // The bus may be destroyed as soon as this is served.
  const std::shared_ptr<Hub> hub = _hub;
  const std::uint64_t request = flushes->request();
  hub->doorbell.ring();
  flushes->waitFor(request);
}

void DispatchLoop::stop() {
  const bool isDispatchThread = _hub->isDispatchThread();
  _hub->close();
  if (!isDispatchThread) return join();
  if (isInCallback()) return;
  std::unique_lock lock(
      _threadMutex);  // A start() on another thread has now finished, or will find the gate closed.
  const bool isStillOurs = _port.isDispatchThread();
  lock.unlock();
  if (!isStillOurs) return join();
  const Busy busy(*this);
  _consumer.runToEnd();
}

void DispatchLoop::join() {
  const std::lock_guard lock(_threadMutex);
  if (!_thread.joinable()) return;
  _thread.join();
  _port.takeDispatchThread();
  _isStarted.store(false);
}

void DispatchLoop::shutDown() noexcept {
  if (_isShutDown.load()) return;
  if (_port.isDispatchThread() && _busyDepth.load() > 0) {
    _log.fatal(
        "a Bus or its dispatcher was destroyed in one of its own callbacks; call stop() there instead");
  }
  _hub->close();
  join();
  _isShutDown.store(true);
  _consumer.stopWatchdog();
  _hub->forgetDispatcher();
  _port.detach();
  if (const std::size_t lost = _consumer.discardRest(); lost > 0) _log.leftInQueue(lost);
}

void DispatchLoop::bindToThisThread() {
  if (!_isShutDown.load()) _dispatcher.bindToThisThread();
}

void DispatchLoop::runAsCallback(const std::function<void()>& function) {
  const Busy busy(*this);
  function();
}

Courier& DispatchLoop::courierFor(const char* caller) {
  if (_isShutDown.load() || !_port.isDispatchThread()) {
    throw std::logic_error(std::string("Bus::") + caller +
                           " must run on the dispatch thread; call it through invoke()");
  }
  return _consumer.courier();
}

PostResult DispatchLoop::queueCustomEvent(NameRef name, PayloadRef payload) {
  return _bus.threadLane().postErased(name, payload);
}

void DispatchLoop::pumpFrame(std::optional<std::chrono::nanoseconds> budget) {
  if (!_isStarted.load()) pump(budget);
}

void DispatchLoop::releaseHeldInput(CancelReason reason) {
  const Busy busy(*this);
  _consumer.courier().releaseHeld(reason);
}

}  // namespace inputbus::detail
