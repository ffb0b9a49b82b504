#include "core/scene/private_nodes.h"

#include <algorithm>
#include <cmath>

#include "core/scene/node_internals.h"

namespace inputbus::detail {
namespace {

// Empty if the camera sees no part of it.
Rect areaOf(Node& root, const Camera& camera) {
  const Transform toScreen = viewOf(camera).inverse();
  bool hasSize = false;
  Vec2 lowest(INFINITY, INFINITY);
  Vec2 highest(-INFINITY, -INFINITY);
  descend(root, [&](const Node& node) {
    const Size size = node.getContentSize();
    const bool counts = node.isVisible() && size.width > 0 && size.height > 0;
    hasSize |= counts;
    if (counts && sees(camera, node)) {
      const Rect box = (toScreen * transformBetween(node, nullptr)).boundsOf(size);
      lowest = {std::min(lowest.x, box.getMinX()), std::min(lowest.y, box.getMinY())};
      highest = {std::max(highest.x, box.getMaxX()), std::max(highest.y, box.getMaxY())};
    }
    return node.isVisible();
  });
  constexpr float kFar = 1e30F;
  if (!hasSize) return {-kFar, -kFar, 2 * kFar, 2 * kFar};
  if (lowest.x > highest.x) return {};
  // Rounding must not put a point that hits a key outside the box.
  constexpr float kMargin = 0.01F;
  return {lowest.x - kMargin, lowest.y - kMargin, highest.x - lowest.x + 2 * kMargin,
          highest.y - lowest.y + 2 * kMargin};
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

std::optional<Rect> PrivateNodes::findArea(const CameraList& cameras, Vec2 location) const {
  for (Node* root : _nodes) {
    if (!isShown(*root)) continue;
    for (const auto& camera : cameras) {
      const Rect area = areaOf(*root, *camera);
      if (area.size.width > 0 && area.containsPoint(location)) return area;
    }
  }
  return std::nullopt;
}

}  // namespace inputbus::detail
