#include "input/evdev/touchpad.h"

#include <algorithm>
#include <utility>

namespace inputbus::evdev {
namespace {

// Many pads count more fingers than they can follow. Their count includes palms and hovering fingers.
std::size_t countFingers(const DeviceState& state, const ContactTracker& tracker) {
  std::size_t counted = 0;
  if (state.keys[BTN_TOOL_DOUBLETAP]) counted = 2;
  if (state.keys[BTN_TOOL_TRIPLETAP]) counted = 3;
  if (state.keys[BTN_TOOL_QUADTAP]) counted = 4;
  if (state.keys[BTN_TOOL_QUINTTAP]) counted = 5;
  return std::max(tracker.getContacts().size(), counted - std::min(counted, tracker.countIdleSlots()));
}

double millimetresPerUnit(const AxisRange& axis, const AxisRange& width) {
  if (axis.resolution > 0) return 1.0 / axis.resolution;
  return width.isKnown() ? Touchpad::kUsualWidth / width.span() : 1 / Touchpad::kPixelsPerMillimetre;
}

}  // namespace

std::optional<RawInput> Touchpad::follow(const Description& device, const DeviceState& state,
                                         const ContactTracker& tracker) {
  const std::size_t fingers = countFingers(state, tracker);
  // Positions jump when a finger lands or lifts, on pads that report only the box around them.
  if (std::exchange(_fingers, fingers) != fingers || fingers > 2) return std::nullopt;

  double dx = 0;
  double dy = 0;
  int followed = 0;
  const auto previous = tracker.getPreviousContacts();
  for (const Contact& contact : tracker.getContacts()) {
    const auto before = std::ranges::find(previous, contact.id, &Contact::id);
    if (before == previous.end()) continue;
    dx += static_cast<double>(contact.x) - before->x;
    dy += static_cast<double>(contact.y) - before->y;
    ++followed;
  }
  if (dx == 0 && dy == 0) return std::nullopt;
  dx *= millimetresPerUnit(device.rangeX(), device.rangeX());
  dy *= millimetresPerUnit(device.rangeY(), device.rangeX());

  // On a pad that is its own button, a drag takes two fingers: one presses and one moves.
  if (fingers == 1 || (device.properties[INPUT_PROP_BUTTONPAD] && state.keys[BTN_LEFT])) {
    return RawMouseMove{static_cast<float>(dx * kPixelsPerMillimetre),
                        static_cast<float>(dy * kPixelsPerMillimetre)};
  }
  const double detent = kMillimetresPerDetent * followed;
  return RawScroll{static_cast<float>(dx / detent), static_cast<float>(dy / detent)};
}

}  // namespace inputbus::evdev
