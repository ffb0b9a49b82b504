#include "inputbus/input/sdl/sdl_adapter.h"

#include <SDL2/SDL.h>

#include <algorithm>
#include <chrono>

#include "input/sdl/controllers.h"
#include "input/sdl/fingers.h"
#include "input/sdl/keyboard.h"
#include "input/sdl/mouse.h"
#include "input/sdl/sensors.h"

namespace inputbus {
namespace {

// SDL's clock counts milliseconds, wraps after 49 days and drifts from ours, so only an event's age is taken.
Timestamp findTime(const SDL_Event& event) {
  const auto age =
      event.common.timestamp == 0 ? 0 : static_cast<Sint32>(SDL_GetTicks() - event.common.timestamp);
  return std::chrono::steady_clock::now() - std::chrono::milliseconds(std::max(age, 0));
}

}  // namespace

// Sends each event to its device, and follows the window and the application itself.
class SdlAdapter::Translator {
 public:
  Translator(SinkFactory& sinks, SDL_Window* window, const SdlOptions& options)
      : _context{sinks,
                 {.capacity = options.capacity,
                  .overflow = Overflow::Merge,
                  .input = options.input,
                  .priority = Priority::Input}},
        _windowId(window != nullptr ? SDL_GetWindowID(window) : 0),
        _followsWindowSize(options.followWindowSize) {
    _window.open();  // Checks the options now, not at the first event.
    if (window == nullptr) return;
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window, &width, &height);
    resize(width, height);
  }

  void handle(const SDL_Event& event) {
    _context.time = std::max(_context.time, findTime(event));  // Rounding must not turn time back.
    switch (event.type) {
      case SDL_KEYDOWN:
      case SDL_KEYUP:
        return handleIfOurs(_keyboard, event.key);
      case SDL_MOUSEMOTION:
        return handleIfOurs(_mouse, event.motion);
      case SDL_MOUSEBUTTONDOWN:
      case SDL_MOUSEBUTTONUP:
        return handleIfOurs(_mouse, event.button);
      case SDL_MOUSEWHEEL:
        return handleIfOurs(_mouse, event.wheel);
      case SDL_FINGERDOWN:
        return handleIfOurs(_fingers, event.tfinger);
      case SDL_FINGERMOTION:
      case SDL_FINGERUP:
        return _fingers.handle(event.tfinger);  // A finger stays with the window that it came down in.
      case SDL_JOYDEVICEADDED:
        return _controllers.add(event.jdevice.which);
      case SDL_CONTROLLERDEVICEADDED:
        return _controllers.add(event.cdevice.which);
      case SDL_JOYDEVICEREMOVED:
        return _controllers.remove(event.jdevice.which);
      case SDL_CONTROLLERDEVICEREMOVED:
        return _controllers.remove(event.cdevice.which);
      case SDL_CONTROLLERBUTTONDOWN:
      case SDL_CONTROLLERBUTTONUP:
        return _controllers.handle(event.cbutton);
      case SDL_CONTROLLERAXISMOTION:
        return _controllers.handle(event.caxis);
      case SDL_CONTROLLERSENSORUPDATE:
        return _controllers.handle(event.csensor);
      case SDL_JOYBUTTONDOWN:
      case SDL_JOYBUTTONUP:
        return _controllers.handle(event.jbutton);
      case SDL_JOYAXISMOTION:
        return _controllers.handle(event.jaxis);
      case SDL_JOYHATMOTION:
        return _controllers.handle(event.jhat);
      case SDL_SENSORUPDATE:
        return _sensors.handle(event.sensor);
      case SDL_WINDOWEVENT:
        return handleIfOurs(*this, event.window);
      case SDL_APP_WILLENTERBACKGROUND:
      case SDL_APP_DIDENTERBACKGROUND:
        return setInBackground(true);
      case SDL_APP_WILLENTERFOREGROUND:
      case SDL_APP_DIDENTERFOREGROUND:
        return setInBackground(false);
      case SDL_RENDER_DEVICE_RESET:
        return _window.post(RawLifeCycle::RendererRecreated);
      default:
        return;
    }
  }

 private:
  // An event has window 0 if it belongs to none.
  template <class Device, class Event>
  void handleIfOurs(Device& device, const Event& event) {
    if (_windowId == 0 || event.windowID == 0 || event.windowID == _windowId) device.handle(event);
  }

  void handle(const SDL_WindowEvent& event) {
    switch (event.event) {
      case SDL_WINDOWEVENT_FOCUS_LOST:
        return cancel(CancelReason::FocusLost);
      case SDL_WINDOWEVENT_SIZE_CHANGED:
        return resize(event.data1, event.data2);
      case SDL_WINDOWEVENT_MINIMIZED:
        return setInBackground(true);
      case SDL_WINDOWEVENT_RESTORED:
      case SDL_WINDOWEVENT_MAXIMIZED:
        return setInBackground(false);
      default:
        return;
    }
  }

  void resize(int width, int height) {
    if (!_followsWindowSize || width <= 0 || height <= 0) return;
    _window.post(RawFrameSize{static_cast<float>(width), static_cast<float>(height)});
  }

  // SDL tells of one change up to three times.
  void setInBackground(bool isInBackground) {
    if (std::exchange(_isInBackground, isInBackground) == isInBackground) return;
    if (isInBackground) cancel(CancelReason::Background);
    _window.post(isInBackground ? RawLifeCycle::ComeToBackground : RawLifeCycle::ComeToForeground);
  }

  void cancel(CancelReason reason) {
    _fingers.cancel(reason);
    _keyboard.cancel(reason);
    _mouse.cancel(reason);
    _controllers.cancel(reason);
  }

  sdl::Context _context;
  const Uint32 _windowId;
  const bool _followsWindowSize;
  bool _isInBackground = false;
  sdl::Outlet _window{_context, "SDL window", {}};
  sdl::Keyboard _keyboard{_context};
  sdl::Mouse _mouse{_context};
  sdl::Fingers _fingers{_context};
  sdl::Sensors _sensors{_context};
  sdl::Controllers _controllers{_context};
};

SdlAdapter::SdlAdapter(SinkFactory& sinks, SDL_Window* window, const SdlOptions& options)
    : _translator(std::make_unique<Translator>(sinks, window, options)) {}

SdlAdapter::~SdlAdapter() = default;

void SdlAdapter::handleEvent(const SDL_Event& event) { _translator->handle(event); }

}  // namespace inputbus
