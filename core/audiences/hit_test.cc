#include "core/audiences/hit_test.h"

#include "core/scene/node_internals.h"

namespace inputbus::detail {

SkipReason hitTestNode(const Node& node, const Camera& camera, Vec2 location) {
  if (!isShown(node)) return SkipReason::Hidden;
  const Size size = node.getContentSize();
  const Vec2 point = node.convertToNodeSpace(camera.screenToWorld(location));
  const bool isInside = size.width > 0 && size.height > 0 && Rect({}, size).containsPoint(point);
  return isInside ? SkipReason::None : SkipReason::Missed;
}

}  // namespace inputbus::detail
