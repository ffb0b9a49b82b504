#pragma once

#include "inputbus/core/events/event.h"

namespace inputbus {

struct Acceleration {
  double x = 0;  // In g.
  double y = 0;
  double z = 0;
  double timestamp = 0;  // Seconds of steady_clock.
};

class EventAcceleration : public Event {
 public:
  explicit EventAcceleration(const Acceleration& value) : Event(Type::ACCELERATION), _value(value) {}

  Acceleration& getAcceleration() { return _value; }
  const Acceleration& getAcceleration() const { return _value; }

 private:
  Acceleration _value;
};

}  // namespace inputbus
