#include "inputbus/bus/asio/event_waiter.h"

#include "bus/asio/bus_context.h"
#include "inputbus/core/event_dispatcher.h"

namespace inputbus {

// What a wait's listener holds. If the listener is removed, or is never added, the wait is aborted.
class EventWaiter::Listening {
 public:
  Listening(BusExecutor executor, const std::shared_ptr<detail::Wait>& wait)
      : _executor(std::move(executor)), _wait(wait) {}
  Listening(const Listening&) = delete;
  Listening& operator=(const Listening&) = delete;
  ~Listening() { abort(_executor, _wait.lock()); }

  // On the dispatch thread.
  static void begin(const std::shared_ptr<Listening>& self, const std::string& name) {
    const auto wait = self->_wait.lock();
    if (!wait || wait->isSettled()) return;
    wait->subscription = self->_executor._context->dispatcher().subscribe(
        name, [self](EventCustom* event) { self->hear(*event); });
    wait->subscription.getListener()->setName("async_wait");
  }

 private:
  void hear(EventCustom& event) {
    const auto wait = _wait.lock();
    if (wait && wait->accepts(event) && wait->settle()) finish(_executor, *wait, &event);
  }

  BusExecutor _executor;
  std::weak_ptr<detail::Wait> _wait;
};

void EventWaiter::start(const std::shared_ptr<detail::Wait>& wait) {
  // Only when the vector would grow, so that many waits at once cost a constant each.
  if (_waits.size() == _waits.capacity()) {
    std::erase_if(_waits, [](const auto& earlier) { return earlier.expired(); });
    _waits.reserve(2 * _waits.size());
  }
  _waits.push_back(wait);

  // From here on the handler may run on another thread, and destroy this waiter.
  const BusExecutor executor = _executor;
  auto begin = [listening = std::make_shared<Listening>(executor, wait), name = _name] {
    Listening::begin(listening, name);
  };
  if (executor._context->add(wait)) {
    executor.require(boost::asio::execution::blocking.possibly).execute(std::move(begin));
  } else {
    wait->settle();
    wait->postAborted();
  }
}

std::size_t EventWaiter::cancel() {
  const BusExecutor executor = _executor;
  std::size_t count = 0;
  for (const auto& wait : std::exchange(_waits, {})) count += abort(executor, wait.lock()) ? 1 : 0;
  return count;
}

// If the bus refuses or discards the work, it is about to end, and the context then aborts the wait.
bool EventWaiter::abort(const BusExecutor& executor, const std::shared_ptr<detail::Wait>& wait) {
  if (!wait || !wait->settle()) return false;
  executor.queue([executor, wait] { finish(executor, *wait, nullptr); }, false);  // Destructors come here.
  return true;
}

void EventWaiter::finish(const BusExecutor& executor, detail::Wait& wait, EventCustom* event) {
  if (!executor._context->take(wait)) return;
  wait.subscription.reset();
  wait.complete(event);
}

}  // namespace inputbus
