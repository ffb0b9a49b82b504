// How nodes enter and leave the running scene.
#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "core/scene/node_internals.h"
#include "inputbus/core/scene/node.h"

namespace inputbus {
namespace detail {
namespace {

void enterNode(Node& node, SceneHost* host) {
  NodeLinks& links = linksOf(node);
  links.isRunning = true;
  if (host != nullptr) {
    host->onEntered(node);
    links.isInScene = true;
    if (links.fillsView) {
      node.setContentSize(host->getViewSize());
      links.fillsView = true;
    }
  }
  if (SceneHost* attached = attachedHostOf(node)) attached->onRunningChanged(node);
}

void exitNode(Node& node) {
  linksOf(node).isRunning = false;
  SceneHost* host = attachedHostOf(node);
  if (host == nullptr) return;
  if (std::exchange(linksOf(node).isInScene, false)) host->onLeft(node);
  host->onRunningChanged(node);
}

// Each node gets onEnter and onExit in turn, whatever the hooks before it have done to the tree.
void callHooks(const std::vector<std::shared_ptr<Node>>& nodes, FirstError& error) {
  for (const auto& node : nodes) {
    NodeLinks& links = linksOf(*node);
    if (links.hasEntered == links.isRunning) continue;
    links.hasEntered = links.isRunning;
    const bool wasInHook = std::exchange(links.isInHook, true);
    error.attempt([&] { links.isRunning ? node->onEnter() : node->onExit(); });
    links.isInHook = wasInHook;
  }
}

}  // namespace

void requireMayEnter(Node& root) {
  forEachNode(root, true, [](const Node& node) {
    if (const SceneHost* host = attachedHostOf(node)) {
      host->requireThread("Moving a node's listeners to another director");
    }
  });
}

void enterSubtree(Node& root, SceneHost* host, FirstError& error) {
  std::vector<std::shared_ptr<Node>> nodes;
  forEachNode(root, true, [&](Node& node) {
    nodes.push_back(hold(&node));
    enterNode(node, host);
  });
  callHooks(nodes, error);
}

void exitSubtree(Node& root, FirstError& error) {
  std::vector<std::shared_ptr<Node>> nodes;
  std::vector<SceneHost*> hosts;  // Just one, unless onEnter() was called by hand.
  forEachNode(root, true, [&](Node& node) {
    nodes.push_back(hold(&node));
    SceneHost* host = attachedHostOf(node);
    if (host != nullptr && std::ranges::count(hosts, host) == 0) hosts.push_back(host);
    exitNode(node);
  });
  for (SceneHost* host : hosts) error.attempt([&] { host->settle(); });
  for (const auto& node : nodes) {
    if (node->isFocused() && !node->isRunning()) error.attempt([&] { hostOf(*node)->setFocus(nullptr); });
  }
  callHooks(nodes, error);
}

void exitSubtreeSilently(Node& root) {
  forEachNode(root, true, [](Node& node) {
    exitNode(node);
    linksOf(node).hasEntered = false;
  });
}

}  // namespace detail

// As hooks these two have nothing left to do. Called by hand, they start or stop the subtree.
void Node::onEnter() {
  requireDispatchThread("Node::onEnter");
  if (_links.isInHook || isRunning()) return;
  detail::requireMayEnter(*this);
  _links.hasEntered = true;
  detail::FirstError error;
  const bool joinsScene = _parent != nullptr && _parent->_links.isInScene;
  detail::enterSubtree(*this, joinsScene ? detail::hostOf(*_parent) : nullptr, error);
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
