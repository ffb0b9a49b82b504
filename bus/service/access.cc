#include "bus/service/access.h"

#include "inputbus/core/events/life_cycle.h"

namespace inputbus::service {
namespace {

// There is no catch-all, so a new kind of call does not compile until it has a rule.
struct LimitedRules {
  // A life-cycle event can cancel everyone's touches and keys.
  bool operator()(const SmallPost& post) const { return !isLifeCycleEvent(post.name); }
  bool operator()(const EventValue& event) const {
    const auto* custom = std::get_if<CustomValue>(&event);
    return custom != nullptr && !isLifeCycleEvent(custom->name);
  }

  bool operator()(SubscribeCall& call) const {
    const auto customOnly = SubscribeCall::Types().set(static_cast<std::size_t>(Event::Type::CUSTOM));
    if (call.hasDefaultTypes) call.types = customOnly;
    return call.types == customOnly && call.isMonitor;
  }

  bool operator()(const DeviceCall& /*call*/) const { return false; }
  bool operator()(const DumpCall& /*call*/) const { return false; }
  bool operator()(const Refusal& /*refusal*/) const { return true; }
  bool operator()(const UnsubscribeCall& /*call*/) const { return true; }
  bool operator()(const StatsCall& /*call*/) const { return true; }
  bool operator()(const SyncCall& /*call*/) const { return true; }
};

}  // namespace

void limitRequest(Request& request) {
  if (std::visit(LimitedRules(), request.call)) return;
  request.call = Refusal{ErrorCode::Forbidden,
                         "this socket is limited to stats, and to posting and monitoring custom events; it "
                         "cannot post life-cycle events"};
}

void limitRoute(Route& route) {
  std::erase_if(route.nested, [](const Route& inner) { return !inner.event.starts_with("custom "); });
  for (Route& inner : route.nested) limitRoute(inner);
}

}  // namespace inputbus::service
