#pragma once

#include "core/channels/registration.h"
#include "inputbus/core/inspect/routing_observer.h"
#include "inputbus/core/scene/camera.h"

namespace inputbus::detail {

// None if the location, seen through the camera, is inside the node; otherwise Hidden or Missed.
SkipReason hitTestNode(const Node& node, const Camera& camera, Vec2 location);

// None too for a listener that does not hit test, or has no node and so no camera.
inline SkipReason hitTest(const Registration& registration, const Camera* camera, Vec2 location) {
  if (camera == nullptr || !registration.listener->isHitTestEnabled()) return SkipReason::None;
  return hitTestNode(*registration.node, *camera, location);
}

}  // namespace inputbus::detail
