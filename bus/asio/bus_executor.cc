#include "inputbus/bus/asio/bus_executor.h"

#include "bus/asio/bus_context.h"
#include "bus/dispatch/dispatch_loop.h"

namespace inputbus {

BusExecutor::BusExecutor(Bus& bus)
    : _context(std::static_pointer_cast<detail::BusContext>(bus._loop->adapter().findOrMake(
          [&bus] { return std::make_shared<detail::BusContext>(bus, bus._loop->dispatcher()); }))) {}

bool BusExecutor::running_in_this_thread() const noexcept {
  const detail::BusPin bus(*_context);
  return _context->isEndingOnThisThread() || (bus.get() != nullptr && bus.get()->isDispatchThread());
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
  return bus.get() != nullptr && bus.get()->runIfDispatchThread(work);
}

}  // namespace inputbus
