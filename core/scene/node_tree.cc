// Node's parent and children, and their order.

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "core/scene/node_internals.h"
#include "inputbus/core/base/host_handle.h"
#include "inputbus/core/scene/node.h"

namespace inputbus {
namespace {

struct DyingNodes {
  std::vector<std::shared_ptr<Node>>* waiting = nullptr;
};

// Lets go of nodes in a loop that the outermost destructor runs, so that a deep tree needs no deep stack.
void destroyInTurn(std::vector<std::shared_ptr<Node>> nodes) {
  auto& waiting = detail::perThread<DyingNodes>().waiting;
  if (waiting != nullptr) {
    std::ranges::move(nodes, std::back_inserter(*waiting));
    return;
  }
  waiting = &nodes;
  while (!nodes.empty()) {
    const auto node = std::move(nodes.back());
    nodes.pop_back();
  }
  waiting = nullptr;
}

Node* childFrom(const Node& parent, std::size_t index) {
  const auto& slots = childSlotsOf(parent);
  while (index < slots.size() && !slots[index]) ++index;
  return index < slots.size() ? slots[index].get() : nullptr;
}

}  // namespace

std::shared_ptr<Node> detail::hold(Node* node) {
  return node != nullptr ? std::shared_ptr<Node>(node->weak_from_this().lock(), node) : nullptr;
}

Node* detail::nextInSubtree(const Node& root, const Node& node, bool goesIn) {
  Node* next = goesIn ? childFrom(node, 0) : nullptr;
  for (const Node* done = &node; next == nullptr && done != &root; done = done->getParent()) {
    next = childFrom(*done->getParent(), linksOf(*done).indexInParent + 1);
  }
  return next;
}

Node::~Node() {
  for (const auto& child : _children) {
    if (child) child->_parent = nullptr;
  }
  detail::SceneHost* attached = detail::attachedHostOf(*this);
  // A host that it has left may still be in one of its callbacks.
  detail::SceneHost* host =
      attached != nullptr || !_links.home ? attached : _links.home->getIfDispatchThread();
  if (host != nullptr) host->onDying(*this);
  destroyInTurn(std::move(_children));
  if (attached != nullptr) attached->freeRemoved();
}

void Node::addChild(std::shared_ptr<Node> child) {
  checkNewChild(child.get());
  link(std::move(child));
}

void Node::addChild(std::shared_ptr<Node> child, int localZOrder) {
  checkNewChild(child.get());
  child->_localZOrder = localZOrder;
  link(std::move(child));
}

void Node::addChild(std::shared_ptr<Node> child, int localZOrder, int tag) {
  checkNewChild(child.get());
  child->_localZOrder = localZOrder;
  child->_tag = tag;
  link(std::move(child));
}

void Node::addChild(std::shared_ptr<Node> child, int localZOrder, std::string name) {
  checkNewChild(child.get());
  child->_localZOrder = localZOrder;
  child->setName(std::move(name));
  link(std::move(child));
}

void Node::checkNewChild(Node* child) const {
  requireDispatchThread("Node::addChild");
  if (child == nullptr) throw std::invalid_argument("Node::addChild: the child is null.");
  child->requireDispatchThread("Node::addChild");
  if (child->_parent != nullptr) {
    throw std::invalid_argument("Node::addChild: the child has a parent. Call removeFromParent first.");
  }
  if (child->_links.isInScene) throw std::invalid_argument("Node::addChild: the child is a running scene.");
  // A leaf is nobody's ancestor, which keeps the building of a long chain linear.
  for (const Node* above = this; above != nullptr;
       above = child->getChildrenCount() > 0 ? above->_parent : nullptr) {
    if (above == child) throw std::invalid_argument("Node::addChild: a node cannot contain itself.");
  }
  if (isRunning()) detail::requireMayEnter(*child);
}

void Node::link(std::shared_ptr<Node> child) {
  if (_vacancies > _children.size() / 2) closeVacancies();
  _children.push_back(child);
  child->_parent = this;
  child->_links.indexInParent = _children.size() - 1;
  renewArrival(*child);
  child->_links.firstArrival = child->_links.arrival;
  if (!isRunning()) return;

  detail::FirstError error;
  detail::enterSubtree(*child, _links.isInScene ? detail::hostOf(*this) : nullptr, error);
  error.rethrow();
}

void Node::removeChild(Borrowed<Node> child) {
  requireDispatchThread("Node::removeChild");
  if (!child || child->_parent != this) return;
  child->requireDispatchThread("Node::removeChild");

  const std::shared_ptr<Node> leaving = _children[child->_links.indexInParent];
  detail::FirstError error;
  if (leaving->isRunning()) detail::exitSubtree(*leaving, error);
  // A hook or a listener may have destroyed this node, or removed the child and added it again.
  if (leaving->_parent == this && !leaving->isRunning()) {
    leaving->_parent = nullptr;
    _children[leaving->_links.indexInParent].reset();
    ++_vacancies;
  }
  error.rethrow();
}

void Node::removeFromParent() {
  requireDispatchThread("Node::removeFromParent");
  if (_parent != nullptr) _parent->removeChild(this);
}

void Node::removeAllChildren() { removeAllChildrenBut(nullptr); }

void Node::removeAllChildrenBut(const Node* kept) {
  requireDispatchThread("Node::removeAllChildren");
  const auto children = getChildren();
  for (const auto& child : children) child->requireDispatchThread("Node::removeAllChildren");
  detail::FirstError error;
  for (const auto& child : children) {
    // If a hook has destroyed this node, no child has it for a parent.
    if (child.get() != kept && child->_parent == this) error.attempt([&] { removeChild(child); });
  }
  error.rethrow();
}

void Node::reorderChild(Borrowed<Node> child, int localZOrder) {
  requireDispatchThread("Node::reorderChild");
  if (!child || child->_parent != this) {
    throw std::invalid_argument("Node::reorderChild: that is not a child of this node.");
  }
  child->requireDispatchThread("Node::reorderChild");
  child->_localZOrder = localZOrder;
  renewArrival(*child.get());
}

void Node::setLocalZOrder(int localZOrder) {
  requireDispatchThread("Node::setLocalZOrder");
  if (std::exchange(_localZOrder, localZOrder) != localZOrder && _parent != nullptr)
    _parent->renewArrival(*this);
}

void Node::setGlobalZOrder(float globalZOrder) {
  requireDispatchThread("Node::setGlobalZOrder");
  if (std::isnan(globalZOrder)) throw std::invalid_argument("Node::setGlobalZOrder: NaN has no order.");
  detail::SceneHost* host = detail::attachedHostOf(*this);
  if (std::exchange(_globalZOrder, globalZOrder) != globalZOrder && host != nullptr)
    host->onGlobalZChanged(*this);
}

void Node::renewArrival(Node& child) {
  child._links.arrival = detail::nextSerial<Node>();
  const bool staysLast = &child == _children.back().get() &&
                         (_children.size() == 1 ||
                          (_children.end()[-2] && _children.end()[-2]->_localZOrder <= child._localZOrder));
  _areChildrenSorted &= staysLast;
  if (child._links.isInScene) detail::hostOf(child)->onReordered(child);
}

void Node::closeVacancies() const {
  std::erase(_children, nullptr);
  _vacancies = 0;
  for (std::size_t i = 0; i < _children.size(); ++i) _children[i]->_links.indexInParent = i;
}

const std::vector<std::shared_ptr<Node>>& Node::getChildren() const {
  if (_vacancies > 0) closeVacancies();
  if (std::exchange(_areChildrenSorted, true)) return _children;
  std::ranges::sort(_children, {},
                    [](const auto& child) { return std::pair(child->_localZOrder, child->_links.arrival); });
  closeVacancies();  // For the indices.
  return _children;
}

Node* Node::getChildByName(std::string_view name) const {
  const auto found =
      std::ranges::find_if(_children, [&](const auto& child) { return child && child->_name == name; });
  return found == _children.end() ? nullptr : found->get();
}

Node* Node::getChildByTag(int tag) const {
  const auto found =
      std::ranges::find_if(_children, [&](const auto& child) { return child && child->_tag == tag; });
  return found == _children.end() ? nullptr : found->get();
}

Scene* Node::getScene() {
  Node* root = this;
  while (root->_parent != nullptr) root = root->_parent;
  return root->asScene();
}

}  // namespace inputbus
