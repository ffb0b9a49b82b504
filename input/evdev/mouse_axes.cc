#include "input/evdev/mouse_axes.h"

#include <algorithm>

namespace inputbus::evdev {
namespace {

constexpr double kFineStepsPerDetent = 120;

double sumOf(Frame frame, int code) {
  double sum = 0;
  for (const InputEvent& event : frame) {
    if (event.is(EV_REL, code)) sum += event.value;
  }
  return sum;
}

}  // namespace

double MouseAxes::Wheel::readDetents(Frame frame) {
  const double fine = sumOf(frame, fineAxis);
  sendsFine |= fine != 0;
  return sendsFine ? fine / kFineStepsPerDetent : sumOf(frame, coarseAxis);
}

void MouseAxes::postPosition(const Description& device, Frame frame, const DeviceState& state,
                             const AxisSet& moved, Outlet& outlet) {
  // A first click with no motion before it is where the axes stood at the start.
  const auto isPress = [](const InputEvent& event) { return event.type == EV_KEY && event.value == 1; };
  const bool firstClick = !_hasPostedPosition && !device.hasMotion() && std::ranges::any_of(frame, isPress);
  if (!moved[ABS_X] && !moved[ABS_Y] && !firstClick) return;
  _hasPostedPosition = true;
  outlet.post(RawMousePosition{static_cast<float>(state.axes[ABS_X]), static_cast<float>(state.axes[ABS_Y])});
}

void MouseAxes::postMotion(Frame frame, Outlet& outlet) {
  const RawMouseMove move = {static_cast<float>(sumOf(frame, REL_X)),
                             static_cast<float>(sumOf(frame, REL_Y))};
  if (move.dx != 0 || move.dy != 0) outlet.post(move);
  // A wheel counts away from the user. A dial counts clockwise, which scrolls the other way.
  const RawScroll scroll = {static_cast<float>(_horizontal.readDetents(frame)),
                            static_cast<float>(sumOf(frame, REL_DIAL) - _vertical.readDetents(frame))};
  if (scroll.x != 0 || scroll.y != 0) outlet.post(scroll);
}

}  // namespace inputbus::evdev
