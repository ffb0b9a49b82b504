#pragma once

#include <cstddef>

#include "core/routing/access.h"

namespace inputbus::detail {

// Keeps a node alive if a shared_ptr owns it, and otherwise only points at it.
inline std::shared_ptr<Node> hold(Node* node) {
  return node != nullptr ? std::shared_ptr<Node>(node->weak_from_this().lock(), node) : nullptr;
}

inline Node* childFrom(const Node& parent, std::size_t index) {
  const auto& slots = Access::childSlots(parent);
  while (index < slots.size() && !slots[index]) ++index;
  return index < slots.size() ? slots[index].get() : nullptr;
}

// Visits parents before children, with no recursion and no allocation. `visit` returns whether to go into the
// node's children, and must not change the tree.
template <class Visit>
void descend(Node& root, Visit visit) {
  for (Node* node = &root; node != nullptr;) {
    Node* next = visit(*node) ? childFrom(*node, 0) : nullptr;
    for (; next == nullptr && node != &root; node = node->getParent()) {
      next = childFrom(*node->getParent(), Access::indexInParent(*node) + 1);
    }
    node = next;
  }
}

template <class Visit>
void forEachNode(Node& root, bool recursive, Visit visit) {
  descend(root, [&](Node& node) {
    visit(node);
    return recursive;
  });
}

}  // namespace inputbus::detail
