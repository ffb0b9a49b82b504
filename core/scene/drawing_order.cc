#include "core/scene/drawing_order.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <utility>

#include "core/scene/node_internals.h"

namespace inputbus::detail {
namespace {

// A node's place among its siblings.
using Place = std::pair<int, std::uint64_t>;

// A parent draws after its children below Z 0 and before the rest, whose arrivals start at 1.
constexpr Place kParentsPlace{0, 0};

Place placeOf(const Node& node) { return {node.getLocalZOrder(), linksOf(node).arrival}; }

std::size_t depthOf(const Node* node) {
  std::size_t depth = 0;
  for (; node != nullptr; node = node->getParent()) ++depth;
  return depth;
}

bool isDirty(const Node& node) { return linksOf(node).dirtyIndex != NodeLinks::kNotDirty; }

}  // namespace

void DrawingOrder::onEntered(Node& node) {
  if (_nodeCount++ == 0) _root = &node;
  forgetRanks();
}

void DrawingOrder::onLeft(Node& node) {
  if (--_nodeCount == 0) _root = nullptr;
  if (!isDirty(node)) return;
  const std::size_t index = linksOf(node).dirtyIndex;
  _dirtyNodes[index] = _dirtyNodes.back();
  linksOf(*_dirtyNodes[index]).dirtyIndex = index;
  _dirtyNodes.pop_back();
  linksOf(node).dirtyIndex = NodeLinks::kNotDirty;
}

void DrawingOrder::onReordered(Node& node) {
  forgetRanks();
  if (isDirty(node)) return;
  _dirtyNodes.push_back(&node);
  linksOf(node).dirtyIndex = _dirtyNodes.size() - 1;
}

void DrawingOrder::flushDirtyNodes(void (*onMoved)(const Node&)) {
  for (Node* dirty : _dirtyNodes) {
    descend(*dirty, [dirty, onMoved](Node& node) {
      if (&node != dirty && isDirty(node)) return false;  // It has its own turn.
      onMoved(node);
      return true;
    });
  }
  for (Node* dirty : _dirtyNodes) linksOf(*dirty).dirtyIndex = NodeLinks::kNotDirty;
  _dirtyNodes.clear();
}

bool DrawingOrder::isDrawnAfter(const Node& first, const Node& second) {
  if (!_isRanked && _stepsClimbed > 4 * _nodeCount) rankScene();
  if (_isRanked) return linksOf(first).drawRank > linksOf(second).drawRank;

  struct Climber {
    const Node* node;
    std::size_t depth = depthOf(node);
    Place place = kParentsPlace;  // Where, within `node`, the climb started.
  };
  Climber a{&first};
  Climber b{&second};
  _stepsClimbed += a.depth + b.depth;
  while (a.node != b.node) {
    Climber& deeper = a.depth > b.depth ? a : b;
    deeper = {deeper.node->getParent(), deeper.depth - 1, placeOf(*deeper.node)};
  }
  return a.place > b.place;
}

void DrawingOrder::forgetRanks() {
  _isRanked = false;
  _stepsClimbed = 0;
}

void DrawingOrder::rankScene() {
  _waiting.push_back({.node = _root, .isWholeSubtree = true});
  for (std::size_t rank = 0; !_waiting.empty();) {
    const Waiting next = _waiting.back();
    _waiting.pop_back();
    if (!next.isWholeSubtree) {
      linksOf(*next.node).drawRank = rank++;
      continue;
    }
    const std::size_t start = _waiting.size();
    for (const auto& child : childSlotsOf(*next.node)) {
      if (child) _waiting.push_back({placeOf(*child), child.get(), true});
    }
    _waiting.push_back({kParentsPlace, next.node, false});
    std::ranges::sort(_waiting.begin() + start, _waiting.end(), std::greater{}, &Waiting::place);
  }
  _isRanked = true;
}

}  // namespace inputbus::detail
