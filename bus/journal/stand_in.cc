#include "bus/journal/stand_in.h"

#include <algorithm>

namespace inputbus::journal {

using Phase = TouchChange::Phase;

StandIn::Control StandIn::controlOf(const RawInput& input) {
  const std::size_t kind = input.index();
  if (const auto* key = std::get_if<RawKey>(&input)) return {kind, static_cast<int>(key->key), key->scanCode};
  if (const auto* click = std::get_if<RawMouseButton>(&input))
    return {kind, static_cast<int>(click->button), 0};
  if (const auto* button = std::get_if<RawControllerButton>(&input)) return {kind, button->code, 0};
  return {kind, std::get<RawControllerAxis>(input).code, 0};
}

void StandIn::enter(CancelReason reason) {
  const bool isCancel = reason != CancelReason::None;
  if (isCancel == std::exchange(_isCancelled, isCancel)) return;
  if (isCancel) return _producer.cancelInput(reason);
  _fingers.clear();
  _held.clear();
}

void StandIn::letGo() {
  if (holdsInput()) enter(CancelReason::EventsDropped);
  enter(CancelReason::None);
}

void StandIn::post(const RawInput& input, Timestamp time) {
  if (_producer.post(input, time, _stop) != PostResult::Accepted) _isRefused = true;
}

bool StandIn::play(const TouchChange& change, CancelReason reason, Timestamp time) {
  enter(reason);
  const auto find = [this](const RawTouch& touch) {
    return std::ranges::find(_fingers, touch.id, &RawTouch::id);
  };
  const auto isDown = [&](const RawTouch& touch) { return find(touch) != _fingers.end(); };
  if (change.phase == Phase::Began) {
    if (std::ranges::any_of(change.touches, isDown)) letGo();
    _fingers.insert(_fingers.end(), change.touches.begin(), change.touches.end());
    post(RawTouchFrame{_fingers}, time);
    return true;
  }

  std::size_t changed = 0;
  for (const RawTouch& touch : change.touches) {
    const auto finger = find(touch);
    if (finger == _fingers.end()) continue;
    if (change.phase != Phase::Moved) {
      _fingers.erase(finger);
      ++changed;
    } else if (std::tie(finger->x, finger->y, finger->force) != std::tie(touch.x, touch.y, touch.force)) {
      *finger = touch;
      ++changed;
    }
  }
  if (changed > 0 && !_isCancelled) post(RawTouchFrame{_fingers}, time);
  return changed == change.touches.size();
}

bool StandIn::play(const ButtonChange& change, CancelReason reason, Timestamp time) {
  enter(change.isDown ? CancelReason::None : reason);
  const Control control = controlOf(change.input);
  if (change.isDown && !change.isRepeat) {
    if (_held.contains(control)) letGo();
    _held.insert(control);
  } else if (change.isRepeat ? !_held.contains(control) : _held.erase(control) == 0) {
    return false;
  }
  if (!_isCancelled) post(change.input, time);
  return true;
}

bool StandIn::play(const RawInput& input, CancelReason reason, Timestamp time) {
  const auto* axis = std::get_if<RawControllerAxis>(&input);
  enter(axis != nullptr ? reason : CancelReason::None);
  if (axis != nullptr) {
    const bool wasTilted = _held.erase(controlOf(input)) != 0;
    if (_isCancelled) return wasTilted;
    if (axis->value != 0) _held.insert(controlOf(input));
  }
  post(input, time);
  return true;
}

}  // namespace inputbus::journal
