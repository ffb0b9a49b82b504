#pragma once

#include "inputbus/core/events/geometry.h"

namespace inputbus::detail {

// An affine map of the plane: x' = a x + c y + tx, y' = b x + d y + ty.
struct Transform {
  // Scales, then turns clockwise by so many degrees, then moves.
  static Transform of(Vec2 scale, float degrees, Vec2 offset);

  // First `inner`, then this.
  Transform operator*(const Transform& inner) const;

  // Not finite if the map flattens the plane.
  Transform inverse() const;

  Vec2 apply(Vec2 point) const;

  // The upright box around the image of a node's content.
  Rect boundsOf(Size content) const;

  double a = 1;
  double b = 0;
  double c = 0;
  double d = 1;
  double tx = 0;
  double ty = 0;
};

}  // namespace inputbus::detail
