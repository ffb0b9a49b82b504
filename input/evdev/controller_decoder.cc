#include "input/evdev/controller_decoder.h"

#include <utility>

#include "inputbus/core/events/controller.h"

namespace inputbus::evdev {

void ControllerDecoder::postButton(const InputEvent& event, Outlet& outlet) {
  const bool pressed = event.value != 0;
  if (const std::optional<int> trigger = _map.findTrigger(event.code)) {
    if (event.value != kRepeat && !_map.hasAxisFor(*trigger)) {
      outlet.post(RawControllerAxis{*trigger, pressed ? 1.0F : 0.0F});
    }
  } else if (event.value == kRepeat) {
    outlet.post(RawControllerButton{_map.mapButton(event.code), true});
  } else {
    changeButton(_map.mapButton(event.code), pressed, outlet);
  }
}

void ControllerDecoder::postAxes(const DeviceState& state, const AxisSet& moved, Outlet& outlet) {
  _map.observe(state, moved);
  for (int code = 0; code < _device.countPlainAxes(); ++code) {
    if (!moved[code]) continue;
    if (!_map.isHat(code)) {
      outlet.post(_map.mapAxis(code, state.axes[code]));
      continue;
    }
    const int button = _map.mapHat(code, state.axes[code]);
    const int before = std::exchange(_hatButtons.at(code - ABS_HAT0X), button);
    if (button == before) continue;
    if (before != 0) changeButton(before, false, outlet);
    if (button != 0) changeButton(button, true, outlet);
  }
}

void ControllerDecoder::changeButton(int button, bool pressed, Outlet& outlet) {
  if (button >= Controller::BUTTON_DPAD_UP && button <= Controller::BUTTON_DPAD_RIGHT) {
    int& forms = _formsDown.at(button - Controller::BUTTON_DPAD_UP);
    forms += pressed ? 1 : -1;
    if (forms != (pressed ? 1 : 0)) return;
  }
  outlet.post(RawControllerButton{button, pressed});
}

void ControllerDecoder::clear() {
  _hatButtons = {};
  _formsDown = {};
}

}  // namespace inputbus::evdev
