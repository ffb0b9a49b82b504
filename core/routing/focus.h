#pragma once

#include "inputbus/core/scene/node.h"

namespace inputbus::detail {

class Router;

// Which node of a dispatcher has the focus.
class Focus {
 public:
  explicit Focus(Router& router) : _router(router) {}

  Node* get() const { return _node; }

  // Raises EventFocus if that is a change. The node must belong to this dispatcher.
  void moveTo(Node* node);

  // For a node that dies or goes to another dispatcher: the event waits for the next settling.
  void dropSilently();

 private:
  void announce(Node* lost, Node* gained);

  Router& _router;
  Node* _node = nullptr;
  bool _isLossUnannounced = false;
};

}  // namespace inputbus::detail
