#pragma once

#include <memory>
#include <vector>

#include "inputbus/core/event_dispatcher.h"
#include "inputbus/core/inspect/routing_observer.h"
#include "inputbus/core/scene/node.h"

namespace inputbus::detail {

// The engine's way into the private parts of the public classes.
struct Access {
  static void setStopped(Event& event, bool stopped) { event._isStopped = stopped; }
  static void setTarget(Event& event, Node* target) { event._currentTarget = target; }

  // Makes it a new event, whatever listeners have done to it.
  static void renew(EventCustom& event, const std::string& name, PayloadRef payload) {
    setStopped(event, false);
    event.setOrigin(nullptr, {});
    event._userData = payload.getUserData();
    event._payload = payload;
    if (event._owned) [[unlikely]] {
      setName(event, name);
      event._owned.reset();
    }
  }
  static void setName(EventCustom& event, const std::string& name) { event._name = &name; }

  // The type that a listener wanted the payload as, if it did not get it.
  static const std::type_info* takeMissedType(EventCustom& event) {
    return std::exchange(event._missedType, nullptr);
  }
  static const std::type_info* payloadType(const EventCustom& event) {
    return event.hasPayload() ? event._payload.type->info : nullptr;
  }

  static ListenerLinks& links(EventListener& listener) { return listener._links; }
  static const ListenerLinks& links(const EventListener& listener) { return listener._links; }
  static void setEnabledBit(EventListener& listener, bool enabled) { listener._isEnabled = enabled; }
  static CustomCallback& callback(EventListenerCustom& listener) { return listener._onCustomEvent; }

  static NodeLinks& links(Node& node) { return node._links; }
  static const NodeLinks& links(const Node& node) { return node._links; }
  static std::size_t indexInParent(const Node& node) { return node._indexInParent; }

  // In no particular order, and with nulls where children were removed.
  static const std::vector<std::shared_ptr<Node>>& childSlots(const Node& node) { return node._children; }

  static void fitToView(Node& node, Size viewSize) {
    if (node._fillsView) node._contentSize = viewSize;
  }

  static std::shared_ptr<RouterHandle>& home(RoutingObserver& observer) { return observer._home; }
  static Router& router(const EventDispatcher& dispatcher) { return *dispatcher._router; }
};

}  // namespace inputbus::detail
