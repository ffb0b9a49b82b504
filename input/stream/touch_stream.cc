#include "input/stream/touch_stream.h"

#include <algorithm>

namespace inputbus {
namespace {

const RawTouch* findFinger(std::span<const RawTouch> frame, int id) {
  const auto found = std::ranges::find(frame, id, &RawTouch::id);
  return found == frame.end() ? nullptr : &*found;
}

}  // namespace

// Most frames only move the fingers of the one before, and need one pass.
[[gnu::flatten]] Outcome TouchStream::apply(const RawTouchFrame& frame, const PositionMapper& mapper,
                                            Timestamp time, bool holdMoves) {
  if (holdMoves || !_samples.empty() || !hasExactly(frame.touches))
    return applyWithCare(frame, mapper, time, holdMoves);
  moveInOrder(frame.touches, mapper, time);
  return Outcome::Dispatched;
}

bool TouchStream::hasExactly(std::span<const RawTouch> frame) const {
  return std::ranges::equal(frame, _fingers, {}, &RawTouch::id,
                            [](const Finger& finger) { return finger.raw.id; });
}

void TouchStream::moveInOrder(std::span<const RawTouch> frame, const PositionMapper& mapper, Timestamp time) {
  _context.touchesOfPhase.clear();
  for (auto raw = frame.begin(); Finger & finger : _fingers) {
    const Vec2 point = mapper.toView({raw->x, raw->y});
    const float force = raw++->force;
    if (finger.touch == nullptr || (point == Vec2(finger.raw.x, finger.raw.y) && force == finger.raw.force))
      continue;
    finger.raw = {finger.raw.id, point.x, point.y, force};
    place(finger);
    _context.touchesOfPhase.push_back(finger.touch);
  }
  dispatchPhase(EventTouch::EventCode::MOVED, time);
}

[[gnu::noinline]] Outcome TouchStream::applyWithCare(const RawTouchFrame& raw, const PositionMapper& mapper,
                                                     Timestamp time, bool holdMoves) {
  _frameInView.clear();
  for (const RawTouch& finger : raw.touches) {
    const Vec2 point = mapper.toView({finger.x, finger.y});
    _frameInView.push_back({finger.id, point.x, point.y, finger.force});
  }
  const RawTouchFrame frame = {_frameInView, raw.liftReason};
  if (holdMoves) {
    _samples.resize(EventTouch::MAX_TOUCHES);
    move(frame.touches, time, true);
    return Outcome::Merged;
  }
  _hasDispatched = false;
  const std::size_t ignoredBefore = _ignoredCount;
  endLifted(frame.touches, time, frame.liftReason);
  std::erase_if(_fingers,
                [&](const Finger& finger) { return findFinger(frame.touches, finger.raw.id) == nullptr; });
  move(frame.touches, time, false);
  beginNew(frame.touches, time);
  return _ignoredCount > ignoredBefore && !_hasDispatched ? Outcome::Dropped : Outcome::Dispatched;
}

void TouchStream::cancel(CancelReason reason) {
  endLifted({}, {}, reason);
  for (auto& samples : _samples) samples.clear();
}

void TouchStream::endLifted(std::span<const RawTouch> frame, Timestamp time, CancelReason reason) {
  _context.touchesOfPhase.clear();
  for (Finger& finger : _fingers) {
    if (finger.touch == nullptr || findFinger(frame, finger.raw.id) != nullptr) continue;
    Touch* touch = std::exchange(finger.touch, nullptr);
    touch->setPathInView(touch->getStartLocationInView(), touch->getLocationInView(),
                         touch->getLocationInView());
    _context.touchesOfPhase.push_back(touch);
  }
  const bool isCancel = reason != CancelReason::None;
  dispatchPhase(isCancel ? EventTouch::EventCode::CANCELLED : EventTouch::EventCode::ENDED, time, reason);
  for (const Touch* touch : _context.touchesOfPhase) _context.touches.release(*touch);
}

void TouchStream::move(std::span<const RawTouch> frame, Timestamp time, bool hold) {
  const bool keepsSamples = !_samples.empty();
  _context.touchesOfPhase.clear();
  for (Finger& finger : _fingers) {
    const RawTouch* raw = findFinger(frame, finger.raw.id);
    if (finger.touch == nullptr || raw == nullptr) continue;
    bool hasMoved = raw->x != finger.raw.x || raw->y != finger.raw.y || raw->force != finger.raw.force;
    finger.raw = *raw;
    if (keepsSamples) {
      auto& samples = _samples[finger.touch->getID()];
      if (hasMoved) samples.push_back({{raw->x, raw->y}, raw->force, time});
      if (hold) continue;
      hasMoved = !samples.empty();
      if (samples.size() > 1) finger.touch->setSamples(samples);
    }
    if (!hasMoved) continue;
    place(finger);
    _context.touchesOfPhase.push_back(finger.touch);
  }
  dispatchPhase(EventTouch::EventCode::MOVED, time);
  if (!keepsSamples) return;
  for (Touch* touch : _context.touchesOfPhase) {
    touch->setSamples({});
    _samples[touch->getID()].clear();
  }
}

void TouchStream::beginNew(std::span<const RawTouch> frame, Timestamp time) {
  _context.touchesOfPhase.clear();
  for (const RawTouch& raw : frame) {
    if (std::ranges::any_of(_fingers, [&](const Finger& finger) { return finger.raw.id == raw.id; }))
      continue;
    Finger& finger = _fingers.emplace_back(Finger{raw});
    finger.touch = _context.touches.acquire();
    if (finger.touch == nullptr) {
      ++_ignoredCount;
      _context.reporter.onDropped(_device, "a finger, since 64 are down already");
      continue;
    }
    place(finger);
    _context.touchesOfPhase.push_back(finger.touch);
  }
  dispatchPhase(EventTouch::EventCode::BEGAN, time);
}

void TouchStream::place(const Finger& finger) {
  _reportsForce = _reportsForce || finger.raw.force != 0;
  finger.touch->setTouchInfo(_context.touches.idOf(*finger.touch), finger.raw.x, finger.raw.y,
                             finger.raw.force, _reportsForce ? 1.0F : 0.0F);
}

void TouchStream::dispatchPhase(EventTouch::EventCode phase, Timestamp time, CancelReason reason) {
  if (_context.touchesOfPhase.empty()) return;
  _hasDispatched = true;
  _context.touchEvent.setEventCode(phase);
  // With a predicate, the comparison is no call.
  if (!std::ranges::equal(_context.touchEvent.getTouches(), _context.touchesOfPhase, std::equal_to()))
    _context.touchEvent.setTouches(_context.touchesOfPhase);
  _context.dispatch(_context.touchEvent, _device, time, reason);
}

}  // namespace inputbus
