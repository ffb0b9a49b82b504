#pragma once

#include <optional>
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

  // The area on the screen, if there is one, of a node that is shown and has this point. That is the box
  // around its visible subtree, since a tap between two keys tells as much as one on a key. A subtree with no
  // size at all may be anywhere, and takes the whole screen.
  std::optional<Rect> findArea(const CameraList& cameras, Vec2 location) const;

 private:
  static bool isUnderPrivateNode(const Node* node);

  std::vector<Node*> _nodes;
  bool _hasHadAny = false;  // One that has left may still be owed a cancel.
};

}  // namespace inputbus::detail
