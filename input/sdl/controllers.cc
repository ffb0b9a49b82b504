#include "input/sdl/controllers.h"

#include <SDL2/SDL.h>
#include <linux/input-event-codes.h>

#include <string>

#include "input/hat_button.h"
#include "input/sdl/sensors.h"
#include "inputbus/core/events/controller.h"

namespace inputbus::sdl {
namespace {

// In the order of SDL_GameControllerButton and SDL_GameControllerAxis.
constexpr auto kButtons = std::to_array<int>(
    {Controller::BUTTON_A, Controller::BUTTON_B, Controller::BUTTON_X, Controller::BUTTON_Y,
     Controller::BUTTON_SELECT, Controller::BUTTON_PAUSE, Controller::BUTTON_START,
     Controller::BUTTON_LEFT_THUMBSTICK, Controller::BUTTON_RIGHT_THUMBSTICK,
     Controller::BUTTON_LEFT_SHOULDER, Controller::BUTTON_RIGHT_SHOULDER, Controller::BUTTON_DPAD_UP,
     Controller::BUTTON_DPAD_DOWN, Controller::BUTTON_DPAD_LEFT, Controller::BUTTON_DPAD_RIGHT});
constexpr auto kAxes = std::to_array<int>({Controller::JOYSTICK_LEFT_X, Controller::JOYSTICK_LEFT_Y,
                                           Controller::JOYSTICK_RIGHT_X, Controller::JOYSTICK_RIGHT_Y,
                                           Controller::AXIS_LEFT_TRIGGER, Controller::AXIS_RIGHT_TRIGGER});

// In the order of hatButton's directions.
constexpr auto kHatDirections = std::to_array<int>({SDL_HAT_UP, SDL_HAT_DOWN, SDL_HAT_LEFT, SDL_HAT_RIGHT});

// Buttons with no name are numbered as Linux numbers them: a joystick's first 16, and then the spare ones.
constexpr int kJoystickButtons = BTN_GAMEPAD - BTN_JOYSTICK;

int nameControllerButton(std::size_t number) {
  return number < kButtons.size() ? kButtons[number] : BTN_TRIGGER_HAPPY + (number - kButtons.size());
}

int nameJoystickButton(int number) {
  return number < kJoystickButtons ? BTN_JOYSTICK + number : BTN_TRIGGER_HAPPY + (number - kJoystickButtons);
}

float scaleAxis(Sint16 value) {
  return static_cast<float>(value) / (value < 0 ? -SDL_JOYSTICK_AXIS_MIN : SDL_JOYSTICK_AXIS_MAX);
}

bool isStarted(Uint32 subsystem) { return SDL_WasInit(subsystem) != 0; }

}  // namespace

Controllers::Controllers(const Context& context) : _context(context) {
  const int count = isStarted(SDL_INIT_JOYSTICK) ? SDL_NumJoysticks() : 0;
  for (int index = 0; index < count; ++index) add(index);
}

Controllers::~Controllers() {
  while (!_pads.empty()) remove(_pads.begin()->first);
}

void Controllers::add(int deviceIndex) {
  const SDL_JoystickID id = isStarted(SDL_INIT_JOYSTICK) ? SDL_JoystickGetDeviceInstanceID(deviceIndex) : -1;
  if (id < 0) return;  // It has gone again.
  const bool isMapped = isStarted(SDL_INIT_GAMECONTROLLER) && SDL_IsGameController(deviceIndex);
  if (const auto known = _pads.find(id); known != _pads.end() && known->second.isMapped == isMapped) return;
  remove(id);  // A joystick comes again as a controller once the host adds a mapping for it.

  const char* ownName = SDL_JoystickNameForIndex(deviceIndex);
  const std::string name = ownName != nullptr ? ownName : "SDL controller " + std::to_string(id);
  if (isMapped ? SDL_GameControllerOpen(deviceIndex) == nullptr : SDL_JoystickOpen(deviceIndex) == nullptr) {
    _context.sinks.warn("SDL cannot open the controller \"" + name + "\": " + SDL_GetError());
    return;
  }
  Pad pad{Outlet(_context, name, {DeviceKind::Controller}), isMapped, true};
  _pads.emplace(id, std::move(pad)).first->second.outlet.open();
}

// SDL_Quit frees every handle, so none is kept: it is looked up. SDL counts opens, so the host's own survive.
void Controllers::remove(SDL_JoystickID id) {
  const auto removed = _pads.extract(id);
  if (removed.empty() || !removed.mapped().isOpenedHere || !isStarted(SDL_INIT_JOYSTICK)) return;
  if (removed.mapped().isMapped) {
    SDL_GameControllerClose(SDL_GameControllerFromInstanceID(id));
  } else {
    SDL_JoystickClose(SDL_JoystickFromInstanceID(id));
  }
}

void Controllers::handle(const SDL_ControllerButtonEvent& event) {
  const bool pressed = event.type == SDL_CONTROLLERBUTTONDOWN;
  findController(event.which).outlet.post(RawControllerButton{nameControllerButton(event.button), pressed});
}

void Controllers::handle(const SDL_ControllerAxisEvent& event) {
  if (event.axis >= kAxes.size()) return;
  findController(event.which).moveAxis(kAxes[event.axis], event.value);
}

void Controllers::handle(const SDL_ControllerSensorEvent& event) {
  if (event.sensor == SDL_SENSOR_ACCEL) findController(event.which).outlet.post(readAcceleration(event.data));
}

void Controllers::handle(const SDL_JoyButtonEvent& event) {
  if (Pad* pad = findJoystick(event.which)) {
    pad->outlet.post(RawControllerButton{nameJoystickButton(event.button), event.type == SDL_JOYBUTTONDOWN});
  }
}

void Controllers::handle(const SDL_JoyAxisEvent& event) {
  if (Pad* pad = findJoystick(event.which)) {
    const int code = event.axis < 2 ? kAxes[event.axis] : Controller::kOtherAxis + event.axis;
    pad->moveAxis(code, event.value);
  }
}

void Controllers::handle(const SDL_JoyHatEvent& event) {
  Pad* pad = findJoystick(event.which);
  if (pad == nullptr || event.hat >= pad->hats.size()) return;
  const int before = std::exchange(pad->hats[event.hat], event.value);
  // Releases go first, so that opposite directions are never held together.
  for (const bool pressed : {false, true}) {
    const int changed = pressed ? event.value & ~before : before & ~event.value;
    for (int way = 0; way < std::ssize(kHatDirections); ++way) {
      if ((changed & kHatDirections[way]) != 0)
        pad->outlet.post(RawControllerButton{detail::hatButton(event.hat, way), pressed});
    }
  }
}

void Controllers::cancel(CancelReason reason) {
  for (auto& [id, pad] : _pads) {
    pad.hats = {};
    pad.axes.clear();
    pad.outlet.cancel(reason);
  }
}

// SDL reports a joystick's axes at rest when it is opened.
void Controllers::Pad::moveAxis(int code, Sint16 value) {
  if (std::exchange(axes[code], value) != value) outlet.post(RawControllerAxis{code, scaleAxis(value)});
}

// An unknown one was opened by the host, and unplugged before the adapter was told of its coming.
Controllers::Pad& Controllers::findController(SDL_JoystickID id) {
  if (const auto known = _pads.find(id); known != _pads.end()) return known->second;
  Pad pad{Outlet(_context, "SDL controller " + std::to_string(id), {DeviceKind::Controller})};
  return _pads.emplace(id, std::move(pad)).first->second;
}

Controllers::Pad* Controllers::findJoystick(SDL_JoystickID id) {
  const auto known = _pads.find(id);
  return known == _pads.end() || known->second.isMapped ? nullptr : &known->second;
}

}  // namespace inputbus::sdl
