#include "bus/journal/stand_in.h"

#include <algorithm>

#include "input/stream/overloaded.h"

namespace inputbus::journal {
namespace {

struct Change {
  std::optional<Control> control;  // Nothing for an input that holds nothing down.
  bool isDown = false;
};

Change changeOf(const RawInput& input) {
  const auto change = [&input](bool isDown, auto code, int scanCode = 0) {
    return Change{Control(input.index(), static_cast<int>(code), scanCode), isDown};
  };
  return std::visit(
      Overloaded{
          [&](const RawKey& key) { return change(key.pressed, key.key, key.scanCode); },
          [&](const RawMouseButton& click) { return change(click.pressed, click.button); },
          [&](const RawControllerButton& button) { return change(button.pressed, button.code); },
          [&](const RawControllerAxis& axis) { return change(axis.value != 0, axis.code); },
          [](const auto& /*other*/) { return Change(); },
      },
      input);
}

Control controlOf(const TouchValue::Finger& finger) {
  return {RawInput(RawTouchFrame()).index(), finger.id, 0};
}

}  // namespace

void StandIn::letGo() {
  if (holdsInput()) _poster.cancelInput(CancelReason::EventsDropped);
  _held.clear();
}

void StandIn::post(EventValue event, Timestamp time) {
  if (_poster.post(std::move(event), time, _stop) != PostResult::Accepted) _isRefused = true;
}

bool StandIn::play(TouchValue touch, Timestamp time) {
  using enum EventTouch::EventCode;
  const auto isDown = [this](const TouchValue::Finger& finger) { return _held.contains(controlOf(finger)); };
  if (touch.phase == BEGAN && std::ranges::any_of(touch.fingers, isDown)) letGo();
  bool isWhole = true;
  for (TouchValue::Finger& finger : touch.fingers) {
    if (touch.phase == BEGAN) {
      _held.insert(controlOf(finger));
    } else if (touch.phase == MOVED) {
      isWhole &= _poster.wouldMove(finger);
    } else {
      isWhole &= _held.erase(controlOf(finger)) != 0;
      finger = {finger.id};  // It lifts where it is, even if the screen has changed.
    }
  }
  post(std::move(touch), time);
  return isWhole;
}

bool StandIn::play(const RawInput& input, bool isRepeat, Timestamp time) {
  const auto [control, isDown] = changeOf(input);
  if (control) {
    const bool isAxis = std::holds_alternative<RawControllerAxis>(input);
    const bool needsStart = !isAxis && (isRepeat || !isDown);
    if (needsStart && !_held.contains(*control)) return false;
    if (!needsStart && !isAxis && _held.contains(*control)) letGo();  // Its release is missing.
    _held.erase(*control);
    if (isDown) _held.insert(*control);
  }
  post(InputValue{input}, time);
  return true;
}

}  // namespace inputbus::journal
