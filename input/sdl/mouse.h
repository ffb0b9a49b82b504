#pragma once

#include <SDL2/SDL_events.h>

#include <optional>

#include "input/sdl/outlet.h"

namespace inputbus::sdl {

// SDL's one mouse, without the events that SDL makes from touches.
class Mouse {
 public:
  explicit Mouse(const Context& context) : _outlet(context, "SDL mouse", {DeviceKind::Mouse}) {}

  void handle(const SDL_MouseMotionEvent& event);
  void handle(const SDL_MouseButtonEvent& event);
  void handle(const SDL_MouseWheelEvent& event);
  void cancel(CancelReason reason) { _outlet.cancel(reason); }

 private:
  void moveTo(Vec2 position);

  Outlet _outlet;
  std::optional<Vec2> _position;  // The last one posted.
};

}  // namespace inputbus::sdl
