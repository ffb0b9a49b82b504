#include "core/routing/scene_entry.h"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "core/routing/subtree.h"

namespace inputbus::detail {
namespace {

void enterNode(Node& node, Router* router) {
  NodeLinks& links = Access::links(node);
  links.isRunning = true;
  if (router != nullptr) {
    moveNodeTo(node, *router);
    links.isInScene = true;
    router->listeners.drawing.onEntered(node);
    if (links.isCamera) router->cameras.add(static_cast<Camera&>(node));
    markListenersMoved(node);
    Access::fitToView(node, router->view.getDesignResolutionSize());
  }
  ListenerRegistry::resume(node);
}

void exitNode(Node& node) {
  NodeLinks& links = Access::links(node);
  links.isRunning = false;
  Router* router = attachedRouterOf(node);
  if (router == nullptr) return;
  if (std::exchange(links.isInScene, false)) {
    router->listeners.drawing.onLeft(node);
    if (links.isCamera) router->cameras.remove(static_cast<Camera&>(node));
    markListenersMoved(node);
  }
  router->listeners.pause(node, CancelReason::LeftScene);
}

// Each node gets onEnter and onExit in turn, whatever the hooks before it have done to the tree.
void callHooks(const std::vector<std::shared_ptr<Node>>& nodes, FirstError& error) {
  for (const auto& node : nodes) {
    NodeLinks& links = Access::links(*node);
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
    if (const Router* router = attachedRouterOf(node)) {
      router->thread.require("Moving a node's listeners to another director");
    }
  });
}

void enterSubtree(Node& root, Router* router, FirstError& error) {
  std::vector<std::shared_ptr<Node>> nodes;
  forEachNode(root, true, [&](Node& node) {
    nodes.push_back(hold(&node));
    enterNode(node, router);
  });
  callHooks(nodes, error);
}

void exitSubtree(Node& root, FirstError& error) {
  std::vector<std::shared_ptr<Node>> nodes;
  std::vector<Router*> routers;  // Just one, unless onEnter() was called by hand.
  forEachNode(root, true, [&](Node& node) {
    nodes.push_back(hold(&node));
    Router* router = attachedRouterOf(node);
    if (router != nullptr && std::ranges::count(routers, router) == 0) routers.push_back(router);
    exitNode(node);
  });
  for (Router* router : routers) error.attempt([&] { router->settle(); });
  for (const auto& node : nodes) {
    if (node->isFocused() && !node->isRunning())
      error.attempt([&] { routerOf(*node)->focus.moveTo(nullptr); });
  }
  callHooks(nodes, error);
}

void exitSubtreeSilently(Node& root) {
  forEachNode(root, true, [](Node& node) {
    exitNode(node);
    Access::links(node).hasEntered = false;
  });
}

void moveNodeTo(Node& node, Router& router) {
  NodeLinks& links = Access::links(node);
  if (links.home == router.handle) return;
  Router* former = attachedRouterOf(node);
  links.home = router.handle;
  if (former == nullptr) return;
  if (links.hasFocus) former->focus.dropSilently();

  std::vector<std::pair<std::shared_ptr<EventListener>, bool>> newestFirst;
  forEachRegistration(node, [&](Registration& registration) {
    newestFirst.emplace_back(registration.listener, registration.has(Registration::kPaused));
    former->listeners.handOff(registration);
  });
  for (; !newestFirst.empty(); newestFirst.pop_back()) {
    auto& [listener, wasPaused] = newestFirst.back();
    router.listeners.add(std::move(listener), &node, 0).set(Registration::kPaused, wasPaused);
  }
}

}  // namespace inputbus::detail
