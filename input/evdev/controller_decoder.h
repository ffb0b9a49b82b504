#pragma once

#include <array>

#include "input/evdev/controller_map.h"
#include "input/evdev/description.h"
#include "input/evdev/outlet.h"

namespace inputbus::evdev {

// Posts a controller's buttons and axes. A control that the device reports in two forms is posted once.
class ControllerDecoder {
 public:
  // `device` must outlive it.
  explicit ControllerDecoder(const Description& device) : _device(device), _map(device) {}

  // Takes a press, a repeat or a release. The last two must follow a press.
  void postButton(const InputEvent& event, Outlet& outlet);
  void postAxes(const DeviceState& state, const AxisSet& moved, Outlet& outlet);

  bool holdsHat() const { return _hatButtons != decltype(_hatButtons){}; }

  // Forgets what is held.
  void clear();

 private:
  // Posts the first press and the last release among the forms of a direction of the D-pad.
  void changeButton(int button, bool pressed, Outlet& outlet);

  const Description& _device;
  ControllerMap _map;
  std::array<int, ABS_HAT3Y - ABS_HAT0X + 1> _hatButtons{};  // What each axis of a hat has pressed.
  std::array<int, 4> _formsDown{};                           // For each direction of the D-pad.
};

}  // namespace inputbus::evdev
