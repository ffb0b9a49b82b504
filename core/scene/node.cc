// Node's properties and transform. node_tree.cc has its place in the tree, and node_entry.cc its running.

#include "inputbus/core/scene/node.h"

#include <utility>

#include "core/scene/node_internals.h"
#include "inputbus/core/base/host_handle.h"
#include "inputbus/core/events/touch.h"
#include "inputbus/core/listeners/listener_host.h"

namespace inputbus {

detail::SceneHost* detail::hostOf(const Node& node) {
  return linksOf(node).home ? linksOf(node).home->get() : nullptr;
}

detail::SceneHost* detail::attachedHostOf(const Node& node) {
  const NodeLinks& links = linksOf(node);
  return links.isInScene || links.firstListener != nullptr || links.hasFocus ? hostOf(node) : nullptr;
}

bool detail::isShown(const Node& node) {
  const Node* above = &node;
  while (above != nullptr && above->isVisible()) above = above->getParent();
  return above == nullptr;
}

detail::Transform detail::transformOf(const Node& node) {
  const Size size = node.getContentSize();
  const Vec2 anchor(node.getAnchorPoint().x * size.width, node.getAnchorPoint().y * size.height);
  const Vec2 pivot = node.getPosition() + (node.isIgnoreAnchorPointForPosition() ? anchor : Vec2::ZERO);
  return Transform::of({node.getScaleX(), node.getScaleY()}, node.getRotation(), pivot) *
         Transform{.tx = -anchor.x, .ty = -anchor.y};
}

detail::Transform detail::transformBetween(const Node& node, const Node* ancestor) {
  Transform result;
  for (const Node* step = &node; step != ancestor; step = step->getParent())
    result = transformOf(*step) * result;
  return result;
}

detail::Transform detail::viewOf(const Node& camera) {
  const Node* root = camera.getParent();
  while (root != nullptr && root->getParent() != nullptr) root = root->getParent();
  return transformBetween(camera, root);
}

std::shared_ptr<Node> Node::create() { return std::make_shared<Node>(); }

void Node::requireDispatchThread(const char* call) const {
  if (const detail::SceneHost* host = detail::attachedHostOf(*this)) host->requireThread(call);
}

detail::SceneHost& Node::getHost() const {
  detail::SceneHost* host = detail::hostOf(*this);
  return host != nullptr ? *host : detail::getDefaultHost();
}

EventDispatcher* Node::getEventDispatcher() const { return &getHost().getDispatcher(); }

void Node::requestFocus() { getHost().setFocus(this); }

void Node::fillView() {
  _contentSize = detail::getDefaultViewSize();
  _links.fillsView = true;
  _anchorPoint = {0.5, 0.5};
  _ignoresAnchorPoint = true;
}

void Node::setVisible(bool visible) {
  requireDispatchThread("Node::setVisible");
  _isVisible = visible;
}

void Node::setPrivate(bool isPrivate) {
  requireDispatchThread("Node::setPrivate");
  _isPrivate = isPrivate;
  if (_links.isInScene) getHost().onPrivacyChanged(*this);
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
  _links.fillsView = false;
}

void Node::setName(std::string name) {
  requireDispatchThread("Node::setName");
  std::unique_lock<std::mutex> lock(detail::labelMutex(), std::defer_lock);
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

Rect Node::getBoundingBox() const { return detail::transformOf(*this).boundsOf(_contentSize); }

Vec2 Node::convertToNodeSpace(const Vec2& worldPoint) const {
  return detail::transformBetween(*this, nullptr).inverse().apply(worldPoint);
}

Vec2 Node::convertToWorldSpace(const Vec2& nodePoint) const {
  return detail::transformBetween(*this, nullptr).apply(nodePoint);
}

Vec2 Node::convertTouchToNodeSpace(const Touch* touch) const {
  return convertToNodeSpace(touch->getLocation());
}

}  // namespace inputbus
