#pragma once

#include <vector>

#include "inputbus/core/events/event.h"
#include "inputbus/core/events/touch.h"

namespace inputbus {

// The fingers of one frame that share a phase. It borrows the touches.
class EventTouch : public Event {
 public:
  static constexpr int MAX_TOUCHES = 64;

  enum class EventCode { BEGAN, MOVED, ENDED, CANCELLED };

  EventTouch() : Event(Type::TOUCH) {}

  EventCode getEventCode() const { return _eventCode; }
  void setEventCode(EventCode code) { _eventCode = code; }

  const std::vector<Touch*>& getTouches() const { return _touches; }
  void setTouches(const std::vector<Touch*>& touches) { _touches = touches; }

 private:
  EventCode _eventCode = EventCode::BEGAN;
  std::vector<Touch*> _touches;
};

}  // namespace inputbus
