// Node's parent and children, their order, and its life cycle.

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "core/routing/scene_entry.h"
#include "inputbus/core/scene/node.h"
#include "inputbus/core/scene/scene.h"

namespace inputbus {
namespace {

using detail::Router;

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

}  // namespace

Node::~Node() {
  for (const auto& child : _children) {
    if (child) child->_parent = nullptr;
  }
  Router* attached = detail::attachedRouterOf(*this);
  if (attached != nullptr) {
    attached->listeners.removeAll(*this);
    if (_links.hasFocus) attached->focus.dropSilently();
  }
  if (Router* router = _links.home ? _links.home->getIfDispatchThread() : nullptr) {
    router->stack.onNodeDestroyed(*this);
  }
  destroyInTurn(std::move(_children));
  if (attached != nullptr) attached->listeners.freeRemoved();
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
  child->_indexInParent = _children.size() - 1;
  renewArrival(*child);
  child->_links.firstArrival = child->_links.arrival;
  if (!isRunning()) return;

  detail::FirstError error;
  detail::enterSubtree(*child, _links.isInScene ? detail::routerOf(*this) : nullptr, error);
  error.rethrow();
}

void Node::removeChild(Borrowed<Node> child) {
  requireDispatchThread("Node::removeChild");
  if (!child || child->_parent != this) return;
  child->requireDispatchThread("Node::removeChild");

  const std::shared_ptr<Node> leaving = _children[child->_indexInParent];
  detail::FirstError error;
  if (leaving->isRunning()) detail::exitSubtree(*leaving, error);
  // A hook or a listener may have destroyed this node, or removed the child and added it again.
  if (leaving->_parent == this && !leaving->isRunning()) {
    leaving->_parent = nullptr;
    _children[leaving->_indexInParent].reset();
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
  if (std::exchange(_globalZOrder, globalZOrder) != globalZOrder) detail::markListenersMoved(*this);
}

void Node::renewArrival(Node& child) {
  child._links.arrival = detail::nextSerial<Node>();
  const bool staysLast = &child == _children.back().get() &&
                         (_children.size() == 1 ||
                          (_children.end()[-2] && _children.end()[-2]->_localZOrder <= child._localZOrder));
  _areChildrenSorted &= staysLast;
  if (child._links.isInScene) detail::routerOf(child)->onReordered(child);
}

void Node::closeVacancies() const {
  std::erase(_children, nullptr);
  _vacancies = 0;
  for (std::size_t i = 0; i < _children.size(); ++i) _children[i]->_indexInParent = i;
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
  return dynamic_cast<Scene*>(root);
}

// As hooks these two have nothing left to do. Called by hand, they start or stop the subtree.
void Node::onEnter() {
  requireDispatchThread("Node::onEnter");
  if (_links.isInHook || isRunning()) return;
  detail::requireMayEnter(*this);
  _links.hasEntered = true;
  detail::FirstError error;
  const bool joinsScene = _parent != nullptr && _parent->_links.isInScene;
  detail::enterSubtree(*this, joinsScene ? detail::routerOf(*_parent) : nullptr, error);
  error.rethrow();
}

void Node::onExit() {
  requireDispatchThread("Node::onExit");
  if (_links.isInHook || !isRunning()) return;
  _links.hasEntered = false;
  detail::FirstError error;
  detail::exitSubtree(*this, error);
  error.rethrow();
}

}  // namespace inputbus
