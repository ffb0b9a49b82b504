#pragma once

#include <SDL2/SDL_events.h>

#include <map>
#include <vector>

#include "input/sdl/outlet.h"

namespace inputbus::sdl {

// SDL's touchscreens. SDL reports one finger at a time; a sink takes all that are down.
class Fingers {
 public:
  explicit Fingers(const Context& context) : _context(context) {}

  void handle(const SDL_TouchFingerEvent& event);
  void cancel(CancelReason reason);

 private:
  struct Screen {
    void press(const SDL_TouchFingerEvent& event);
    void move(std::size_t index, const SDL_TouchFingerEvent& event);
    void lift(std::size_t index);

    Outlet outlet;
    std::vector<RawTouch> touches;
    std::vector<SDL_FingerID> fingerIds;  // Of `touches`. They have 64 bits, too many for a RawTouch.
  };

  Screen& findScreen(SDL_TouchID id);

  const Context& _context;
  std::map<SDL_TouchID, Screen> _screens;
};

}  // namespace inputbus::sdl
