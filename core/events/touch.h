#pragma once

#include "inputbus/core/events/pointer_path.h"

namespace inputbus {

// One finger. A producer's touch keeps its address from `began` until its last callback returns.
class Touch : public PointerPath {
 public:
  enum class DispatchMode { ALL_AT_ONCE, ONE_BY_ONE };

  int getID() const { return _id; }

  // From 0 to getMaxForce(). Both are 0 if the device reports no force.
  float getCurrentForce() const { return _force; }
  float getMaxForce() const { return _maxForce; }

  // Moves the touch to a point in view. The first call sets its start.
  void setTouchInfo(int id, float x, float y, float force = 0, float maxForce = 0) {
    const Vec2 point(x, y);
    setPathInView(_hasStart ? getStartLocationInView() : point, _hasStart ? getLocationInView() : point,
                  point);
    _hasStart = true;
    _id = id;
    _force = force;
    _maxForce = maxForce;
  }

 private:
  int _id = 0;
  float _force = 0;
  float _maxForce = 0;
  bool _hasStart = false;
};

}  // namespace inputbus
