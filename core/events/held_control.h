#pragma once

#include <compare>

#include "inputbus/core/events/kinds.h"

namespace inputbus::detail {

// A finger, key or button of one producer.
struct HeldControl {
  Event::Type type{};
  int device = 0;
  int code = 0;
  int scanCode = 0;

  auto operator<=>(const HeldControl&) const = default;
};

enum class ControlStep { Down, Stays, Up };

// Calls `visit(HeldControl, ControlStep, Touch*)` for each that the event puts down, keeps down or lets up.
// The last is null but for a finger.
template <class Visit>
void forEachControl(const Event& event, Visit visit) {
  const std::string_view phase = phaseOf(event);
  const bool goesDown = phase == "began" || phase == "pressed" || phase == "down";
  const bool stays = phase == "moved" || phase == "repeated" || phase == "repeat";
  const bool comesUp = phase == "ended" || phase == "cancelled" || phase == "released" || phase == "up";
  if (!goesDown && !stays && !comesUp) return;

  const ControlStep step = goesDown ? ControlStep::Down : stays ? ControlStep::Stays : ControlStep::Up;
  const Event::Type type = event.getType();
  const int device = event.getDevice() != nullptr ? event.getDevice()->id : 0;
  const auto visitOne = [&](auto code, int scanCode = 0, Touch* touch = nullptr) {
    visit(HeldControl{type, device, static_cast<int>(code), scanCode}, step, touch);
  };
  if (type == Event::Type::TOUCH) {
    for (Touch* touch : static_cast<const EventTouch&>(event).getTouches())
      visitOne(touch->getID(), 0, touch);
  } else if (type == Event::Type::KEYBOARD) {
    const auto& key = static_cast<const EventKeyboard&>(event);
    visitOne(key.getKeyCode(), key.getScanCode());
  } else if (type == Event::Type::MOUSE) {
    visitOne(static_cast<const EventMouse&>(event).getMouseButton());
  } else if (type == Event::Type::GAME_CONTROLLER) {
    visitOne(static_cast<const EventController&>(event).getKeyCode());
  }
}

}  // namespace inputbus::detail
