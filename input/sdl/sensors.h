#pragma once

#include <SDL2/SDL_events.h>

#include <map>
#include <span>

#include "input/sdl/outlet.h"

namespace inputbus::sdl {

// From SDL's m/s² to g.
RawAcceleration readAcceleration(std::span<const float, 3> values);

// The accelerometers among the sensors that the host has opened.
class Sensors {
 public:
  explicit Sensors(const Context& context) : _context(context) {}

  void handle(const SDL_SensorEvent& event);

 private:
  const Context& _context;
  std::map<SDL_SensorID, Outlet> _accelerometers;
};

}  // namespace inputbus::sdl
