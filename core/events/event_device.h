#pragma once

#include "inputbus/core/events/event.h"

namespace inputbus {

// getDevice() has come or gone. Its cancels and releases arrive before it goes.
class EventDevice : public Event {
 public:
  explicit EventDevice(bool isConnected) : Event(Type::DEVICE), _isConnected(isConnected) {}

  bool isConnected() const { return _isConnected; }

 private:
  bool _isConnected;
};

}  // namespace inputbus
