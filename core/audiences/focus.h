#pragma once

#include <functional>
#include <utility>
#include "core/audiences/settler.h"
#include "inputbus/core/scene/node.h"

namespace inputbus::detail {

// Which node of a dispatcher has the focus.
class Focus {
 public:
  Focus(Settler& settler, std::function<void(Event&)> dispatch)
      : _settler(settler), _dispatch(std::move(dispatch)) {}

  Node* get() const { return _node; }

  // Raises EventFocus if that is a change. The node must belong to this dispatcher.
  void moveTo(Node* node);

  // For a node that dies or goes to another dispatcher: the event waits for the next settling.
  void dropSilently();

 private:
  void announce(Node* lost, Node* gained);

  Settler& _settler;
  std::function<void(Event&)> _dispatch;
  Node* _node = nullptr;
  bool _isLossUnannounced = false;
};

}  // namespace inputbus::detail
