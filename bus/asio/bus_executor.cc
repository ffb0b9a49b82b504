#include "inputbus/bus/asio/bus_executor.h"

#include "bus/asio/bus_context.h"

namespace inputbus {

BusExecutor::BusExecutor(Bus& bus) {
  bus.getLoop().adapter().write([&](std::shared_ptr<detail::Adapter>& adapter) {
    if (!adapter) adapter = std::make_shared<detail::BusContext>(bus.getLoop());
    _context = std::static_pointer_cast<detail::BusContext>(adapter);
  });
}

bool BusExecutor::running_in_this_thread() const noexcept {
  const detail::BusPin bus(*_context);
  return _context->isEndingOnThisThread() || (bus.loop() != nullptr && bus.loop()->hub()->isDispatchThread());
}

boost::asio::execution_context& BusExecutor::query(boost::asio::execution::context_t) const noexcept {
  return *_context;
}

bool BusExecutor::runAtOnce(const std::function<void()>& work) const {
  const auto context = _context;  // The work may own this executor.
  const detail::BusPin bus(*context);
  if (context->isEndingOnThisThread()) {
    work();
    return true;
  }
  return bus.loop() != nullptr && bus.loop()->runIfDispatchThread(work);
}

}  // namespace inputbus
