#pragma once

#include "inputbus/core/events/event.h"

namespace inputbus {

// getDevice() has come or gone, or some of its input was lost. Its cancels and releases arrive before it
// goes.
class EventDevice : public Event {
 public:
  enum class Change { Connected, Disconnected, InputLost };

  explicit EventDevice(Change change) : Event(Type::DEVICE), _change(change) {}
  explicit EventDevice(bool isConnected)
      : EventDevice(isConnected ? Change::Connected : Change::Disconnected) {}

  Change getChange() const { return _change; }
  bool isConnected() const { return _change != Change::Disconnected; }

 private:
  Change _change;
};

}  // namespace inputbus
