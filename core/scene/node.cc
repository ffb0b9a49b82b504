// Node's properties and transform. node_tree.cc has its place in the tree.

#include "inputbus/core/scene/node.h"

#include <utility>

#include "core/routing/default_director.h"
#include "core/routing/router.h"
#include "core/routing/subtree.h"
#include "core/routing/transform.h"
#include "inputbus/core/director.h"

namespace inputbus {

using detail::Transform;

std::shared_ptr<Node> Node::create() { return std::make_shared<Node>(); }

void Node::requireDispatchThread(const char* call) const {
  if (const detail::Router* router = detail::attachedRouterOf(*this)) router->thread.require(call);
}

EventDispatcher* Node::getEventDispatcher() const {
  detail::Router* router = detail::routerOf(*this);
  return router != nullptr ? &router->owner : Director::getInstance()->getEventDispatcher();
}

void Node::requestFocus() { getEventDispatcher()->setFocus(this); }

void Node::fillView() {
  Director* director = detail::findDefaultDirector();
  const bool mayAsk = director != nullptr && director->getEventDispatcher()->isDispatchThread();
  _contentSize = mayAsk ? director->getWinSize() : View().getDesignResolutionSize();
  _fillsView = true;
  _anchorPoint = {0.5, 0.5};
  _ignoresAnchorPoint = true;
}

void Node::setVisible(bool visible) {
  requireDispatchThread("Node::setVisible");
  _isVisible = visible;
}

void Node::setPosition(const Vec2& position) {
  requireDispatchThread("Node::setPosition");
  _position = position;
}

void Node::setScale(float scaleX, float scaleY) {
  requireDispatchThread("Node::setScale");
  _scale = {scaleX, scaleY};
}

void Node::setRotation(float degrees) {
  requireDispatchThread("Node::setRotation");
  _rotation = degrees;
}

void Node::setAnchorPoint(const Vec2& point) {
  requireDispatchThread("Node::setAnchorPoint");
  _anchorPoint = point;
}

void Node::setIgnoreAnchorPointForPosition(bool ignore) {
  requireDispatchThread("Node::setIgnoreAnchorPointForPosition");
  _ignoresAnchorPoint = ignore;
}

void Node::setContentSize(const Size& size) {
  requireDispatchThread("Node::setContentSize");
  _contentSize = size;
  _fillsView = false;
}

void Node::setName(std::string name) {
  requireDispatchThread("Node::setName");
  std::unique_lock lock(detail::labelMutex(), std::defer_lock);
  if (_links.firstListener != nullptr) lock.lock();
  _name = std::move(name);
}

void Node::setTag(int tag) {
  requireDispatchThread("Node::setTag");
  _tag = tag;
}

void Node::setCameraMask(unsigned short mask, bool applyToChildren) {
  detail::forEachNode(*this, applyToChildren, [mask](Node& node) {
    node.requireDispatchThread("Node::setCameraMask");
    node._cameraMask = mask;
  });
}

Rect Node::getBoundingBox() const { return Transform::of(*this).boundsOf(_contentSize); }

Vec2 Node::convertToNodeSpace(const Vec2& worldPoint) const {
  return Transform::between(*this, nullptr).inverse().apply(worldPoint);
}

Vec2 Node::convertToWorldSpace(const Vec2& nodePoint) const {
  return Transform::between(*this, nullptr).apply(nodePoint);
}

Vec2 Node::convertTouchToNodeSpace(const Touch* touch) const {
  return convertToNodeSpace(touch->getLocation());
}

}  // namespace inputbus
