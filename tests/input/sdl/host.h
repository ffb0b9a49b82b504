#pragma once

#include <SDL2/SDL.h>

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "inputbus/input/sdl/sdl_adapter.h"

namespace inputbus {
class Bus;
class Director;
}  // namespace inputbus

namespace inputbus::test {

using Lines = std::vector<std::string>;

// SDL, started for as long as this lives.
struct SdlLibrary {
  explicit SdlLibrary(Uint32 subsystems);
  ~SdlLibrary() { SDL_Quit(); }
};

// A program with a pumped bus and an adapter. It writes down what its listeners hear, one line an event, such
// as "key released KEY_A (focus_lost)".
class Host {
 public:
  explicit Host(SDL_Window* window = nullptr, const SdlOptions& options = {});
  ~Host();

  // Each gives the lines since the last call of any.
  Lines pump();
  Lines hand(const std::vector<SDL_Event>& events);
  Lines poll();
  // Hands over SDL's events, up to the first that `isLast` accepts. Throws if none comes.
  Lines pollUntil(const std::function<bool(const SDL_Event&)>& isLast);
  Lines pollUntil(SDL_EventType type);
  Lines pollUntil(SDL_WindowEventID change);

  Size getFrameSize() const;
  void destroyAdapter() { _adapter.reset(); }

  Lines devices;  // "+ name" and "- name".
  std::string typed;
  Timestamp lastKeyTime;
  float lastForce = 0;

 private:
  void listenToKeys();
  void listenToPointers();
  void listenToControllers();
  void listenToTheRest();

  Lines _lines;
  std::unique_ptr<Director> _director;
  std::unique_ptr<Bus> _bus;
  std::unique_ptr<SdlAdapter> _adapter;
};

}  // namespace inputbus::test
