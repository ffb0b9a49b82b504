#pragma once

#include <memory>
#include <string>
#include <vector>

#include <set>
#include "bus/service/outbox.h"
#include "bus/service/request.h"
#include "inputbus/core/event_dispatcher.h"

namespace inputbus::service {

// One subscription, which writes events to a client's outbox. A monitor is shown them by watch(). Any other
// has listeners, which are guests so that the host's bulk removals spare them. For the dispatch thread.
class Subscriber {
 public:
  // It puts itself on `owing` whenever it has touches for sendTouches().
  Subscriber(std::uint64_t id, SubscribeCall call, std::shared_ptr<Outbox> outbox,
             EventDispatcher& dispatcher, std::vector<Subscriber*>& owing);
  Subscriber(const Subscriber&) = delete;
  Subscriber& operator=(const Subscriber&) = delete;

  // No listener can hear the custom events of every name, so it watches for those too.
  bool watches() const { return _call.isMonitor || (_call.wants(Event::Type::CUSTOM) && !_call.names); }
  // Before any listener hears the event. `poster` is the ID of the producer that queued it, or 0.
  void watch(const Event& event, int poster);

  // It takes fingers one by one, so as to claim and swallow them. This sends them as one event again.
  void sendTouches();

 private:
  void listen(EventDispatcher& dispatcher);
  std::shared_ptr<EventListener> makeTouchListener();
  void watchTouches(const EventTouch& event);
  void keepTouch(const Touch& touch, const Event& event);
  void send(const Event& event);

  const std::uint64_t _id;
  const SubscribeCall _call;
  const std::shared_ptr<Outbox> _outbox;
  std::vector<Subscriber*>& _owing;
  std::string _line;
  EventTouch _touchEvent;
  std::vector<Touch> _touches;
  std::set<int> _watchedTouches;  // Those whose beginning it has been sent.
  std::vector<Subscription> _listeners;
};

}  // namespace inputbus::service
