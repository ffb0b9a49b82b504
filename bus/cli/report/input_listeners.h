#pragma once

#include <functional>
#include <string>

#include "inputbus/core/event_dispatcher.h"
#include "inputbus/core/inspect/routing_observer.h"

namespace inputbus::cli {

using EventCallback = std::function<void(const Event&)>;

// Both add listeners with this name, for as long as the dispatcher lives. They come first in their channels,
// and claim and stop nothing. Touches that a one-by-one listener swallows are not heard.
void listenToInput(EventDispatcher& dispatcher, const std::string& name, const EventCallback& callback);
void listenToDevices(EventDispatcher& dispatcher, const std::string& name, const EventCallback& callback);

// Sees each event that a device sends, before any listener does. So no listener can swallow, stop or remove
// it, and it is in nobody's route. RoutingObserver's rules apply.
class InputWatcher final : public RoutingObserver {
 public:
  InputWatcher(EventDispatcher& dispatcher, EventCallback callback);

  static bool sees(const Event& event, const EventInfo& info) {
    return info.isQueued && event.getType() != Event::Type::CUSTOM;
  }

 private:
  void onEventStart(const Event& event, const EventInfo& info) override;

  EventCallback _callback;
};

}  // namespace inputbus::cli
