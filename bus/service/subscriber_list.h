#pragma once

#include <map>
#include <vector>

#include "bus/service/subscriber.h"
#include "inputbus/bus/bus.h"
#include "inputbus/core/inspect/routing_observer.h"

namespace inputbus::service {

// One server's subscriptions. For the dispatch thread, outside dispatches.
//
// While there are any, it observes the dispatcher: for those that watch, and to learn where a touch event
// ends.
class SubscriberList final : private RoutingObserver {
 public:
  SubscriberList(Bus& bus, EventDispatcher& dispatcher, Feeders& feeders)
      : _shared{bus, dispatcher, feeders} {}

  void add(std::uint64_t id, const SubscribeCall& call, std::shared_ptr<Outbox> outbox);
  void remove(std::uint64_t id);
  void clear();

  // By the listener's label.
  std::map<std::string, Rect> swallowedAreas() const;

 private:
  void onEventStart(const Event& event, const EventInfo& info) override;
  void onEventEnd(const Event& event, const EventInfo& info) override;
  void onPrivateEvent(bool /*isQueued*/) override { sendOwedTouches(); }  // Its public fingers.
  void sendOwedTouches();

  Subscriber::Shared _shared;
  std::vector<Subscriber*> _watchers;
  std::map<std::uint64_t, Subscriber> _subscribers;
};

}  // namespace inputbus::service
