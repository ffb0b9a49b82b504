#include "inputbus/core/events/event.h"

namespace inputbus {

const std::string& Event::getDeviceName() const {
  static const std::string kNoName;
  return _device != nullptr ? _device->name : kNoName;
}

Timestamp Event::getTimestamp() const {
  if (_time == Timestamp{}) _time = std::chrono::steady_clock::now();
  return _time;
}

}  // namespace inputbus
