#pragma once

#include <span>

#include "inputbus/core/events/device.h"
#include "inputbus/core/events/geometry.h"

namespace inputbus {

// One of the moves that were merged into an event (BusOptions::mergeMoves).
struct MotionSample {
  Vec2 locationInView;
  float force = 0;
  Timestamp time;
};

// Where a finger or the mouse cursor is, was and started, in design units.
// `...InView` points have their origin at the top left; the others have Y up.
class PointerPath {
 public:
  Vec2 getLocationInView() const { return _current; }
  Vec2 getPreviousLocationInView() const { return _previous; }
  Vec2 getStartLocationInView() const { return _start; }
  Vec2 getLocation() const { return flip(_current); }
  Vec2 getPreviousLocation() const { return flip(_previous); }
  Vec2 getStartLocation() const { return flip(_start); }
  Vec2 getDelta() const { return {_current.x - _previous.x, _previous.y - _current.y}; }

  // The merged moves, oldest first, ending with the current one. Empty unless the bus merges moves.
  // Valid until the callback returns.
  std::span<const MotionSample> getSamples() const { return _samples; }

  // For whoever builds the event. The dispatcher sets the view's height as it dispatches.
  void setPathInView(Vec2 start, Vec2 previous, Vec2 current) {
    _start = start;
    _previous = previous;
    _current = current;
  }
  void setSamples(std::span<const MotionSample> samples) { _samples = samples; }
  void setViewHeight(float height) { _viewHeight = height; }

 private:
  Vec2 flip(Vec2 point) const { return {point.x, _viewHeight - point.y}; }

  Vec2 _start;
  Vec2 _previous;
  Vec2 _current;
  float _viewHeight = 1080;
  std::span<const MotionSample> _samples;
};

}  // namespace inputbus
