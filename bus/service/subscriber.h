#pragma once

#include <memory>
#include <string>
#include <vector>

#include "bus/service/outbox.h"
#include "bus/service/request.h"
#include "inputbus/core/event_dispatcher.h"

namespace inputbus::service {

// One subscription: its listeners, which write what they hear to a client's outbox. For the dispatch thread.
class Subscriber {
 public:
  // It puts itself on `owing` whenever it has touches for sendTouches().
  Subscriber(std::uint64_t id, const SubscribeCall& call, std::shared_ptr<Outbox> outbox,
             EventDispatcher& dispatcher, std::vector<Subscriber*>& owing);
  Subscriber(const Subscriber&) = delete;
  Subscriber& operator=(const Subscriber&) = delete;

  void send(const Event& event);

  // It hears fingers one by one, so as to have a priority and to swallow. This sends them as one event again.
  void sendTouches();

 private:
  std::vector<std::shared_ptr<EventListener>> makeListeners(const SubscribeCall& call);
  std::shared_ptr<EventListener> makeTouchListener(const SubscribeCall& call);
  void keepTouch(const Touch& touch, const Event& event);

  const std::uint64_t _id;
  const std::shared_ptr<Outbox> _outbox;
  std::vector<Subscriber*>& _owing;
  std::string _line;
  EventTouch _touchEvent;
  std::vector<Touch> _touches;
  std::vector<Subscription> _listeners;
};

}  // namespace inputbus::service
