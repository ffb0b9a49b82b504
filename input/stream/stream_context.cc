#include "input/stream/stream_context.h"

#include <bit>

namespace inputbus {
namespace {

std::string_view nameOf(Event::Type type) {
  switch (type) {
    case Event::Type::TOUCH:
      return "touch";
    case Event::Type::KEYBOARD:
      return "key";
    case Event::Type::MOUSE:
      return "mouse";
    case Event::Type::GAME_CONTROLLER:
      return "controller";
    case Event::Type::ACCELERATION:
      return "acceleration";
    default:
      return "device";
  }
}

}  // namespace

Touch* TouchPool::acquire() {
  const int id = std::countr_one(_used);
  if (id == EventTouch::MAX_TOUCHES) return nullptr;
  _used |= std::uint64_t{1} << id;
  return &(_touches[id] = Touch());
}

StreamContext::StreamContext(detail::BusPort dispatcherPort, StreamReporter& streamReporter)
    : port(dispatcherPort),
      view(port.getView()),
      reporter(streamReporter),
      touchesOfPhase(EventTouch::MAX_TOUCHES) {
  touchEvent.setTouches(touchesOfPhase);  // Reserves room for the largest frame.
}

void StreamContext::reportException(const Event& event, const Device& device) {
  reporter.onListenerThrew(device, nameOf(event.getType()));
}

}  // namespace inputbus
