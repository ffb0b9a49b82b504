#include "input/evdev/description.h"

#include <algorithm>
#include <cctype>
#include <tuple>

namespace inputbus::evdev {
namespace {

template <std::size_t kSize>
void setIfInRange(std::bitset<kSize>& bits, int code) {
  if (code >= 0 && static_cast<std::size_t>(code) < kSize) bits.set(code);
}

bool between(int code, int first, int last) { return code >= first && code <= last; }

}  // namespace

double AxisRange::fraction(int value) const {
  return isKnown() ? std::clamp((static_cast<double>(value) - minimum) / span(), 0.0, 1.0) : 0.0;
}

void Description::declare(int type, int code) {
  if (type == EV_KEY) setIfInRange(keys, code);
  if (type == EV_REL) setIfInRange(relativeAxes, code);
  if (type == EV_ABS) setIfInRange(axes, code);
  if (type == EV_SW) setIfInRange(switches, code);
}

void Description::declareProperty(int property) { setIfInRange(properties, property); }

void Description::declareAxis(int code, AxisRange range) {
  if (!between(code, 0, ABS_MAX)) return;
  axes.set(code);
  ranges[code] = range;
}

bool Description::learn(Frame frame) {
  const std::tuple before(keys, relativeAxes, axes, switches);
  // A sensor sends Z from its first frame on. What has moved without it is a mouse, whatever comes later.
  const bool isFlat = hasMotion() && !relativeAxes[REL_Z];
  for (const InputEvent& event : frame) declare(event.type, event.code);
  if (isFlat) relativeAxes.reset(REL_Z);

  // Only changes are sent, so one axis of a pair stands for both.
  if (relativeAxes[REL_X] || relativeAxes[REL_Y]) relativeAxes.set(REL_X).set(REL_Y);
  if (axes[ABS_X] || axes[ABS_Y]) axes.set(ABS_X).set(ABS_Y);
  if (axes[ABS_Z] || axes[ABS_RZ]) axes.set(ABS_Z).set(ABS_RZ);
  learnSlots(frame);
  // The panels of phones send BTN_TOOL_FINGER too, so it is no sign of a touchpad here.
  if (isMultiTouch() || keys[BTN_TOUCH]) properties.set(INPUT_PROP_DIRECT);
  return before != std::tuple(keys, relativeAxes, axes, switches);
}

void Description::learnSlots(Frame frame) {
  if (has(frame, EV_ABS, ABS_MT_POSITION_X) || has(frame, EV_ABS, ABS_MT_POSITION_Y) ||
      has(frame, EV_ABS, ABS_MT_TRACKING_ID)) {
    axes.set(ABS_MT_POSITION_X).set(ABS_MT_POSITION_Y).set(ABS_MT_SLOT);
  }
}

bool Description::isNamed(std::initializer_list<std::string_view> words) const {
  const auto toLower = [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); };
  return std::ranges::any_of(
      words, [&](std::string_view word) { return !std::ranges::search(name, word, {}, toLower).empty(); });
}

bool Description::hasKeyOf(KeyClass wanted) const {
  for (int code = 0; code < KEY_CNT; ++code) {
    if (keys[code] && classifyKey(code) == wanted) return true;
  }
  return false;
}

bool Description::isMultiTouch() const {
  // The code below ABS_MT_SLOT is reserved: a device that has both ran out of ordinary axes.
  const bool spilled = axes[ABS_MT_SLOT - 1] && axes[ABS_MT_SLOT];
  return axes[ABS_MT_POSITION_X] && axes[ABS_MT_POSITION_Y] && !spilled;
}

KeyClass classifyKey(int code) {
  constexpr int kLastPadButton = BTN_DPAD_RIGHT + 4;  // The grip buttons of newer kernels.
  if (!between(code, KEY_ESC, KEY_MAX)) return KeyClass::Ignored;
  if (between(code, BTN_LEFT, BTN_TASK)) return KeyClass::MouseButton;
  if (between(code, BTN_TASK + 1, BTN_JOYSTICK - 1)) return KeyClass::Ignored;  // EventMouse has eight.
  if (between(code, BTN_DIGI, BTN_WHEEL - 1)) return KeyClass::Digitizer;
  if (between(code, BTN_JOYSTICK, KEY_OK - 1) || between(code, BTN_DPAD_UP, kLastPadButton) ||
      between(code, BTN_TRIGGER_HAPPY, KEY_MAX)) {
    return KeyClass::ControllerButton;
  }
  return KeyClass::Key;
}

}  // namespace inputbus::evdev
