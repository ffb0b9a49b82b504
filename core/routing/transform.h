#pragma once

#include "inputbus/core/scene/node.h"

namespace inputbus::detail {

// An affine map of the plane: x' = a x + c y + tx, y' = b x + d y + ty.
struct Transform {
  // From a node's space to its parent's.
  static Transform of(const Node& node);

  // From a node's space to that of an ancestor; with null, to the world's.
  static Transform between(const Node& node, const Node* ancestor);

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

// From the screen to the world. The scene's own transform moves its nodes past its cameras, not with them.
Transform viewOf(const Node& camera);

}  // namespace inputbus::detail
