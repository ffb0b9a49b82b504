#pragma once

#include <vector>

#include "core/scene/camera_set.h"

namespace inputbus::detail {

// The nodes of the running scene that Node::setPrivate has marked.
class PrivateNodes {
 public:
  void update(Node& node, bool isInScene);
  const std::vector<Node*>& getAll() const { return _nodes; }

  // Whether the node, which may be null, is private or lies under one that is.
  bool contains(const Node* node) const { return _hasHadAny && isUnderPrivateNode(node); }

  // Whether a point of the screen is in the area of one that is shown. That is the box around its visible
  // subtree, since a tap between two keys tells as much as one on a key. A subtree with no size at all may be
  // anywhere, and takes the whole screen.
  bool covers(const CameraList& cameras, Vec2 location) const;

 private:
  static bool isUnderPrivateNode(const Node* node);

  std::vector<Node*> _nodes;
  bool _hasHadAny = false;  // One that has left may still be owed a cancel.
};

}  // namespace inputbus::detail
