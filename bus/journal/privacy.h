#pragma once

#include <compare>
#include <set>

#include "inputbus/core/events/event.h"

// What a journal must not tell. Both classes must see every queued event of their kinds, in order.
namespace inputbus {
class EventKeyboard;
}

namespace inputbus::journal {

// A finger, key or button that is down.
struct Held {
  Event::Type type;
  int device;
  int code;
  int scanCode;

  auto operator<=>(const Held&) const = default;
};

// Tells which key events would give away a letter or a digit, by the key's place or by what it types.
class KeyMask {
 public:
  bool masks(const EventKeyboard& event);

 private:
  std::set<Held> _shown;  // A release has no text, so it follows its press.
};

// Keeps what went down during a pause hidden until it has come up: the lift of the last finger on a PIN pad
// tells as much as its landing.
class PauseShadow {
 public:
  bool hides(const Event& event, bool isPaused);

 private:
  std::set<Held> _hidden;
};

}  // namespace inputbus::journal
