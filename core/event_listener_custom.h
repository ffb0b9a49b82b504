#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "inputbus/core/event_custom.h"
#include "inputbus/core/event_listener.h"

namespace inputbus {

// Hears the custom events of one name. EventListener's thread rule applies.
class EventListenerCustom : public detail::ListenerKind<EventListenerCustom> {
 public:
  using Callback = std::function<void(EventCustom*)>;

  static std::shared_ptr<EventListenerCustom> create(NameRef name, Callback callback);
  EventListenerCustom(NameRef name, Callback callback)
      : ListenerKind(Type::CUSTOM), _onCustomEvent(std::move(callback)), _eventName(name.text()) {}

  bool checkAvailable() const override { return _onCustomEvent != nullptr; }
  const ListenerID& getListenerID() const final { return _eventName; }

 private:
  friend struct detail::Access;

  Callback _onCustomEvent;
  ListenerID _eventName;
};

}  // namespace inputbus
