#include "input/sdl/mouse.h"

namespace inputbus::sdl {
namespace {

using MouseButton = EventMouse::MouseButton;

std::optional<MouseButton> nameButton(int number) {
  if (number == SDL_BUTTON_RIGHT) return MouseButton::BUTTON_RIGHT;
  if (number == SDL_BUTTON_MIDDLE) return MouseButton::BUTTON_MIDDLE;
  const auto button = static_cast<MouseButton>(number - SDL_BUTTON_LEFT);
  if (button < MouseButton::BUTTON_LEFT || button > MouseButton::BUTTON_8) return std::nullopt;
  return button;
}

}  // namespace

void Mouse::handle(const SDL_MouseMotionEvent& event) {
  if (event.which == SDL_TOUCH_MOUSEID) return;
  if (SDL_GetRelativeMouseMode()) {
    _position.reset();
    _outlet.post(RawMouseMove{static_cast<float>(event.xrel), static_cast<float>(event.yrel)});
  } else {
    moveTo(Vec2(event.x, event.y));
  }
}

void Mouse::handle(const SDL_MouseButtonEvent& event) {
  const std::optional<MouseButton> button = nameButton(event.button);
  if (event.which == SDL_TOUCH_MOUSEID || !button) return;
  // A window can open under the pointer, and then get a click before any motion.
  if (!SDL_GetRelativeMouseMode()) moveTo(Vec2(event.x, event.y));
  _outlet.post(RawMouseButton{*button, event.type == SDL_MOUSEBUTTONDOWN});
}

void Mouse::handle(const SDL_MouseWheelEvent& event) {
  if (event.which == SDL_TOUCH_MOUSEID) return;
  // An event that the host built may have only the whole detents.
  const bool isPrecise = event.preciseX != 0 || event.preciseY != 0;
  const Vec2 turn = isPrecise ? Vec2(event.preciseX, event.preciseY) : Vec2(event.x, event.y);
  _outlet.post(RawScroll{turn.x, 0 - turn.y});  // A plain minus would turn 0 into -0.
}

void Mouse::moveTo(Vec2 position) {
  if (std::exchange(_position, position) != position) _outlet.post(RawMousePosition{position.x, position.y});
}

}  // namespace inputbus::sdl
