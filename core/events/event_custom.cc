#include "inputbus/core/events/event_custom.h"

namespace inputbus {

EventCustom::EventCustom(NameRef name) : Event(Type::CUSTOM) {
  _name = name.interned() != nullptr ? &name.interned()->text : &(own().name = name.text());
}

EventCustom::EventCustom(const EventCustom& other)
    : Event(other), _payload(other._payload), _userData(other._userData) {
  copyOwned(other);
}

EventCustom& EventCustom::operator=(const EventCustom& other) {
  if (this == &other) return *this;
  Event::operator=(other);
  _payload = other._payload;
  _userData = other._userData;
  copyOwned(other);  // Last, since `other` may be the payload that this lets go of.
  return *this;
}

void EventCustom::copyOwned(const EventCustom& other) {
  _name = &(own().name = other.getEventName());
  _owned->payload = other._owned ? other._owned->payload : nullptr;
}

EventCustom::Owned& EventCustom::own() {
  if (!_owned) _owned = std::make_unique<Owned>();
  return *_owned;
}

}  // namespace inputbus
