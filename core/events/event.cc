#include "inputbus/core/events/event.h"

#include "inputbus/core/base/this_thread.h"

namespace inputbus {

Timestamp detail::currentEventTime() {
  const Timestamp replayed = ThisThread::get().replayTime;
  return replayed != Timestamp{} ? replayed : std::chrono::steady_clock::now();
}

const std::string& Event::getDeviceName() const {
  static const std::string kNoName;
  return _device != nullptr ? _device->name : kNoName;
}

Timestamp Event::getTimestamp() const {
  if (_time == Timestamp{}) _time = detail::currentEventTime();
  return _time;
}

}  // namespace inputbus
