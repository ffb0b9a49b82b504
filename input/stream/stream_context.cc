#include "input/stream/stream_context.h"

#include <bit>

#include "inputbus/core/events/kinds.h"

namespace inputbus {

Touch* TouchPool::acquire() {
  const int id = std::countr_one(_used);
  if (id == EventTouch::MAX_TOUCHES) return nullptr;
  _used |= std::uint64_t{1} << id;
  return &(_touches[id] = Touch());
}

StreamContext::StreamContext(detail::DispatchPort dispatcherPort, StreamReporter& streamReporter)
    : port(dispatcherPort),
      view(port.getView()),
      reporter(streamReporter),
      touchesOfPhase(EventTouch::MAX_TOUCHES) {
  touchEvent.setTouches(touchesOfPhase);  // Reserves room for the largest frame.
}

void StreamContext::reportException(const Event& event, const Device& device) {
  reporter.onListenerThrew(device, detail::kindOf(event.getType()).name);
}

}  // namespace inputbus
