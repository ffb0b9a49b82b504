#pragma once

#include <SDL2/SDL_events.h>

#include <bitset>

#include "input/sdl/outlet.h"

namespace inputbus::sdl {

// SDL's one keyboard. Keys are known by their place, as those of an evdev device are.
class Keyboard {
 public:
  explicit Keyboard(const Context& context) : _outlet(context, "SDL keyboard", {DeviceKind::Keyboard}) {}

  void handle(const SDL_KeyboardEvent& event);
  void cancel(CancelReason reason);

 private:
  Outlet _outlet;
  std::bitset<SDL_NUM_SCANCODES> _held;
};

}  // namespace inputbus::sdl
