#pragma once

#include <bitset>

#include "input/evdev/description.h"
#include "input/evdev/outlet.h"

namespace inputbus::evdev {

// Posts Caps Lock and Num Lock where the key presses alone would not give them: at open, and over a gap.
class Locks {
 public:
  // `device` must outlive it.
  explicit Locks(const Description& device);

  // Call it for each new sink, whose locks start off.
  void open(Outlet& outlet);

  // Call it when more is learned of the device, which may show it to be a keypad.
  void adapt(Outlet& outlet);

  void notePress(int code);
  void noteLight(const InputEvent& event);

  // Only a light that changed in the gap tells anything: nothing drives the lights of a grabbed keyboard.
  void catchUp(const DeviceState& actual, Outlet& outlet);

 private:
  void post(Outlet& outlet) const;

  const Description& _device;
  std::bitset<LED_CNT> _lights;
  RawLocks _locks;
  bool _isKeypad = false;
};

}  // namespace inputbus::evdev
