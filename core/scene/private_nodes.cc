#include "core/scene/private_nodes.h"

#include <algorithm>
#include <cmath>

#include "core/scene/node_internals.h"

namespace inputbus::detail {
namespace {

bool subtreeCovers(Node& root, const Camera& camera, Vec2 location) {
  bool hasSize = false;
  Vec2 lowest(INFINITY, INFINITY);
  Vec2 highest(-INFINITY, -INFINITY);
  descend(root, [&](const Node& node) {
    const Size size = node.getContentSize();
    const bool counts = node.isVisible() && size.width > 0 && size.height > 0;
    hasSize |= counts;
    if (counts && sees(camera, node)) {
      const Rect box = transformBetween(node, nullptr).boundsOf(size);
      lowest = {std::min(lowest.x, box.getMinX()), std::min(lowest.y, box.getMinY())};
      highest = {std::max(highest.x, box.getMaxX()), std::max(highest.y, box.getMaxY())};
    }
    return node.isVisible();
  });
  // Rounding must not put a point that hits a key outside the box.
  constexpr float kMargin = 0.01F;
  const Vec2 point = camera.screenToWorld(location);
  return !hasSize || (point.x >= lowest.x - kMargin && point.x <= highest.x + kMargin &&
                      point.y >= lowest.y - kMargin && point.y <= highest.y + kMargin);
}

}  // namespace

void PrivateNodes::update(Node& node, bool isInScene) {
  std::erase(_nodes, &node);
  if (!isInScene || !node.isPrivate()) return;
  _nodes.push_back(&node);
  _hasHadAny = true;
}

bool PrivateNodes::isUnderPrivateNode(const Node* node) {
  while (node != nullptr && !node->isPrivate()) node = node->getParent();
  return node != nullptr;
}

bool PrivateNodes::covers(const CameraList& cameras, Vec2 location) const {
  return std::ranges::any_of(_nodes, [&](Node* root) {
    return isShown(*root) && std::ranges::any_of(cameras, [&](const auto& camera) {
             return subtreeCovers(*root, *camera, location);
           });
  });
}

}  // namespace inputbus::detail
