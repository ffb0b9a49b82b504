#pragma once

#include <bitset>

#include "input/evdev/description.h"
#include "input/evdev/outlet.h"

namespace inputbus::evdev {

// Posts where a device's switches stand, and each change.
class Switches {
 public:
  explicit Switches(const Description& device)
      : _known(device.isInferred ? device.state.switches : device.switches), _on(device.state.switches) {}

  void postAll(Outlet& outlet) const {
    for (int code = 0; code < SW_CNT; ++code) {
      if (_known[code]) outlet.post(RawSwitch{code, _on[code]});
    }
  }

  // A switch's first event counts even if it repeats the state at open, which not every recording gives.
  void decode(const InputEvent& event, Outlet& outlet) {
    if (event.code >= SW_CNT) return;
    const bool isOn = event.value != 0;
    if (_heard[event.code] && _on[event.code] == isOn) return;
    _heard.set(event.code);
    _known.set(event.code);
    _on[event.code] = isOn;
    outlet.post(RawSwitch{event.code, isOn});
  }

  void catchUp(const DeviceState& actual, Outlet& outlet) {
    for (std::uint16_t code = 0; code < SW_CNT; ++code) {
      if (actual.switches[code] != _on[code]) decode({EV_SW, code, actual.switches[code] ? 1 : 0}, outlet);
    }
  }

 private:
  std::bitset<SW_CNT> _known;
  std::bitset<SW_CNT> _on;
  std::bitset<SW_CNT> _heard;
};

}  // namespace inputbus::evdev
