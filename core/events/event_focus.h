#pragma once

#include "inputbus/core/events/event.h"

namespace inputbus {

// The focus has moved. Either node may be null. It borrows both.
class EventFocus : public Event {
 public:
  EventFocus(Node* lost, Node* gained) : Event(Type::FOCUS), _lost(lost), _gained(gained) {}

  Node* getLostNode() const { return _lost; }
  Node* getGainedNode() const { return _gained; }

 private:
  Node* _lost;
  Node* _gained;
};

}  // namespace inputbus
