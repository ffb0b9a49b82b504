#include "core/routing/scene_link.h"

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "core/scene/node_internals.h"

namespace inputbus::detail {

void SceneLink::adopt(Node& node, const char* call) {
  const SceneHost* former = attachedHostOf(node);
  if (former != nullptr && former != this) {
    former->requireThread(call);
    if (linksOf(node).isInScene) {
      throw std::invalid_argument(std::string(call) + ": the node runs in another director's scene.");
    }
  }
  take(node);
}

void SceneLink::take(Node& node) {
  if (isHostOf(node)) return;
  auto* former = static_cast<SceneLink*>(attachedHostOf(node));
  linksOf(node).home = _handle;
  if (former == nullptr) return;
  if (node.isFocused()) former->_engine.focus.dropSilently();

  std::vector<std::pair<std::shared_ptr<EventListener>, bool>> newestFirst;
  forEachRegistration(node, [&](Registration& registration) {
    newestFirst.emplace_back(registration.listener, registration.has(Registration::kPaused));
    former->_engine.listeners.handOff(registration);
  });
  for (; !newestFirst.empty(); newestFirst.pop_back()) {
    auto& [listener, wasPaused] = newestFirst.back();
    _engine.listeners.add(std::move(listener), &node, 0).set(Registration::kPaused, wasPaused);
  }
}

void SceneLink::setFocus(Node* node) {
  constexpr const char* kCall = "EventDispatcher::setFocus";
  requireThread(kCall);
  if (node != nullptr) adopt(*node, kCall);
  _engine.focus.moveTo(node);
}

void SceneLink::onEntered(Node& node) {
  take(node);
  _engine.listeners.drawing.onEntered(node);
  if (node.isPrivate()) _engine.stack.secrecy.nodes.update(node, true);
  if (linksOf(node).isCamera) _engine.cameras.add(static_cast<Camera&>(node));
  markListenersMoved(node);
}

void SceneLink::onLeft(Node& node) {
  _engine.listeners.drawing.onLeft(node);
  if (node.isPrivate()) _engine.stack.secrecy.nodes.update(node, false);
  if (linksOf(node).isCamera) _engine.cameras.remove(static_cast<Camera&>(node));
  markListenersMoved(node);
}

void SceneLink::onRunningChanged(Node& node) {
  node.isRunning() ? ListenerRegistry::resume(node) : _engine.listeners.pause(node, CancelReason::LeftScene);
}

void SceneLink::onReordered(Node& node) {
  _engine.listeners.drawing.onReordered(node);
  _engine.customs.beWary();
}

void SceneLink::onDying(Node& node) {
  _engine.listeners.removeAll(node);
  if (node.isFocused()) _engine.focus.dropSilently();
  _engine.stack.onNodeDestroyed(node);
}

}  // namespace inputbus::detail
