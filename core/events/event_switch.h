#pragma once

#include "inputbus/core/events/event.h"

namespace inputbus {

// A switch has changed, or its device has just been opened.
class EventSwitch : public Event {
 public:
  // Linux's codes, which may also be others than these.
  enum Code { Lid = 0, TabletMode = 1, HeadphoneInsert = 2, MicrophoneInsert = 4, Dock = 5 };

  EventSwitch(int code, bool isOn) : Event(Type::SWITCH), _code(code), _isOn(isOn) {}

  int getCode() const { return _code; }

  // A lid is on while it is shut.
  bool isOn() const { return _isOn; }

 private:
  int _code;
  bool _isOn;
};

}  // namespace inputbus
