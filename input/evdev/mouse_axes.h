#pragma once

#include "input/evdev/description.h"
#include "input/evdev/outlet.h"

namespace inputbus::evdev {

// Posts a mouse's position, its motion, and what its wheels and its dial scroll.
class MouseAxes {
 public:
  // `state` already includes the frame.
  void postPosition(const Description& device, Frame frame, const DeviceState& state, const AxisSet& moved,
                    Outlet& outlet);
  void postMotion(Frame frame, Outlet& outlet);

 private:
  // A wheel's two axes describe the same motion. Some devices declare the finer and never send it.
  struct Wheel {
    int coarseAxis;
    int fineAxis;
    bool sendsFine = false;

    double readDetents(Frame frame);
  };

  Wheel _vertical = {REL_WHEEL, REL_WHEEL_HI_RES};
  Wheel _horizontal = {REL_HWHEEL, REL_HWHEEL_HI_RES};
  bool _hasPostedPosition = false;
};

}  // namespace inputbus::evdev
