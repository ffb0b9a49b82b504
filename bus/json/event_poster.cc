#include "bus/json/event_poster.h"

#include <algorithm>
#include <stdexcept>

#include "bus/json/event_reader.h"
#include "inputbus/bus/json/payload_converters.h"

namespace inputbus {
namespace {

using Phase = EventTouch::EventCode;

bool names(const TouchValue& touch, const RawTouch& finger) {
  return std::ranges::count(touch.fingers, finger.id, &TouchValue::Finger::id) != 0;
}

// Returns whether that changed it.
bool update(RawTouch& raw, const TouchValue::Finger& finger) {
  const Vec2 before(raw.x, raw.y);
  const Vec2 position = finger.position.value_or(before);
  const float force = finger.force.value_or(raw.force);
  const bool hasChanged = position != before || force != raw.force;
  raw = {raw.id, position.x, position.y, force};
  return hasChanged;
}

}  // namespace

ProducerOptions EventPoster::adapt(ProducerOptions options) {
  options.inViewUnits = true;
  return options;
}

PostResult EventPoster::post(EventValue&& event, Timestamp time, WaitLimit limit) {
  const auto postValue = [&]<class Value>(Value& value) -> PostResult {
    if constexpr (std::is_same_v<Value, DerivedValue>) {
      throw std::invalid_argument("only the library raises focus, device and connection events");
    } else if constexpr (std::is_same_v<Value, TouchValue>) {
      return postTouch(value, time, limit);
    } else if constexpr (std::is_same_v<Value, MouseValue>) {
      return postMouse(value, time, limit);
    } else if constexpr (std::is_same_v<Value, CustomValue>) {
      return value.data ? postJson(_producer, value.name, std::move(*value.data), limit)
                        : _producer.post(value.name, limit);
    } else {
      return _producer.post(RawInput(value), time, limit);
    }
  };
  return std::visit(postValue, event);
}

void EventPoster::cancelInput(CancelReason reason) {
  _fingers.clear();
  _producer.cancelInput(reason);
}

PostResult EventPoster::postTouch(const TouchValue& touch, Timestamp time, WaitLimit limit) {
  if (touch.phase != Phase::BEGAN) {
    const PostResult moved = moveFingers(touch, time, limit);
    if (moved != PostResult::Accepted || touch.phase == Phase::MOVED) return moved;
    const CancelReason reason = touch.phase == Phase::ENDED ? CancelReason::None : CancelReason::Requested;
    return liftFingers(touch, reason, time, limit);
  }

  const auto staying =
      std::ranges::count_if(_fingers, [&](const RawTouch& raw) { return !names(touch, raw); });
  if (staying + touch.fingers.size() > kMostSenderFingers) {
    throw std::invalid_argument("one sender may have at most 256 fingers down");
  }
  const PostResult restarted = liftFingers(touch, CancelReason::Restarted, time, limit);
  if (restarted != PostResult::Accepted) return restarted;
  _nextFrame = _fingers;
  for (const TouchValue::Finger& finger : touch.fingers) {
    update(_nextFrame.emplace_back(RawTouch{finger.id}), finger);
  }
  return postNextFrame(CancelReason::None, time, limit);
}

PostResult EventPoster::moveFingers(const TouchValue& touch, Timestamp time, WaitLimit limit) {
  _nextFrame = _fingers;
  bool hasMoved = false;
  for (const TouchValue::Finger& finger : touch.fingers) {
    const auto raw = std::ranges::find(_nextFrame, finger.id, &RawTouch::id);
    if (raw != _nextFrame.end() && update(*raw, finger)) hasMoved = true;
  }
  return hasMoved ? postNextFrame(CancelReason::None, time, limit) : PostResult::Accepted;
}

PostResult EventPoster::liftFingers(const TouchValue& touch, CancelReason reason, Timestamp time,
                                    WaitLimit limit) {
  _nextFrame = _fingers;
  const std::size_t lifted =
      std::erase_if(_nextFrame, [&](const RawTouch& raw) { return names(touch, raw); });
  return lifted != 0 ? postNextFrame(reason, time, limit) : PostResult::Accepted;
}

PostResult EventPoster::postNextFrame(CancelReason liftReason, Timestamp time, WaitLimit limit) {
  const PostResult result = _producer.post(RawTouchFrame{_nextFrame, liftReason}, time, limit);
  if (result == PostResult::Accepted) _fingers.swap(_nextFrame);
  return result;
}

PostResult EventPoster::postMouse(const MouseValue& mouse, Timestamp time, WaitLimit limit) {
  PostResult result = PostResult::Accepted;
  if (mouse.position)
    result = _producer.post(RawMousePosition{mouse.position->x, mouse.position->y}, time, limit);
  const auto postAction = [&]<class Action>(const Action& action) {
    if constexpr (!std::is_same_v<Action, std::monostate>)
      result = _producer.post(RawInput(action), time, limit);
  };
  if (result == PostResult::Accepted) std::visit(postAction, mouse.action);
  return result;
}

}  // namespace inputbus
