#include "inputbus/core/listeners/event_listener_touch.h"

#include <stdexcept>

namespace inputbus {
namespace {

int checkedMaxTouches(int count) {
  if (count < 0) throw std::invalid_argument("setMaxTouches: the count is negative. Use 0 for no limit.");
  return count;
}

}  // namespace

void EventListenerTouchOneByOne::setSwallowTouches(bool swallow) {
  requireDispatchThread("EventListenerTouchOneByOne::setSwallowTouches");
  _swallowsTouches = swallow;
}

void EventListenerTouchOneByOne::setMaxTouches(int count) {
  requireDispatchThread("EventListenerTouchOneByOne::setMaxTouches");
  _maxTouches = checkedMaxTouches(count);
}

void EventListenerTouchAllAtOnce::setMaxTouches(int count) {
  requireDispatchThread("EventListenerTouchAllAtOnce::setMaxTouches");
  _maxTouches = checkedMaxTouches(count);
}

}  // namespace inputbus
