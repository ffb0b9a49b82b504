#include "core/audiences/focus.h"

#include <utility>

#include "core/scene/node_internals.h"
#include "inputbus/core/events/event_focus.h"

namespace inputbus::detail {

void Focus::moveTo(Node* node) {
  if (_node == node) return;
  const auto lost = hold(std::exchange(_node, node));
  const auto gained = hold(node);
  if (lost) linksOf(*lost).hasFocus = false;
  if (gained) linksOf(*gained).hasFocus = true;
  announce(lost.get(), gained.get());
}

void Focus::dropSilently() {
  if (_node == nullptr) return;
  linksOf(*std::exchange(_node, nullptr)).hasFocus = false;
  _isLossUnannounced = true;
  _settler.defer([this] {
    if (_isLossUnannounced) announce(nullptr, nullptr);
  });
}

void Focus::announce(Node* lost, Node* gained) {
  _isLossUnannounced = false;
  EventFocus event(lost, gained);
  _dispatch(event);
}

}  // namespace inputbus::detail
