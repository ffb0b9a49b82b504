#include "core/routing/focus.h"

#include <utility>

#include "core/routing/router.h"
#include "core/routing/subtree.h"
#include "inputbus/core/events/event_focus.h"

namespace inputbus::detail {

void Focus::moveTo(Node* node) {
  if (_node == node) return;
  const auto lost = hold(std::exchange(_node, node));
  const auto gained = hold(node);
  if (lost) Access::links(*lost).hasFocus = false;
  if (gained) Access::links(*gained).hasFocus = true;
  announce(lost.get(), gained.get());
}

void Focus::dropSilently() {
  if (_node == nullptr) return;
  Access::links(*std::exchange(_node, nullptr)).hasFocus = false;
  _isLossUnannounced = true;
  _router.defer([this] {
    if (_isLossUnannounced) announce(nullptr, nullptr);
  });
}

void Focus::announce(Node* lost, Node* gained) {
  _isLossUnannounced = false;
  EventFocus event(lost, gained);
  _router.dispatch(event, Origin::Caller);
}

}  // namespace inputbus::detail
