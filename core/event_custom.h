#pragma once

#include <memory>
#include <string>
#include <utility>

#include "inputbus/core/event.h"
#include "inputbus/core/event_name.h"
#include "inputbus/core/payload.h"

namespace inputbus {

// A named event. It carries borrowed user data, as in cocos2d-x, or an owned payload.
class EventCustom : public Event {
 public:
  explicit EventCustom(NameRef name) : Event(Type::CUSTOM) {
    if (name.interned() == nullptr) _ownedName = std::make_shared<const std::string>(name.text());
    _name = _ownedName ? _ownedName.get() : &name.interned()->text;
  }

  // For the dispatcher: borrows both arguments, so that a dispatch allocates nothing.
  EventCustom(const std::string* name, detail::PayloadRef payload)
      : Event(Type::CUSTOM), _name(name), _payload(payload) {
    if (payload.type == &detail::kPayloadType<detail::UserData>) {
      _userData = std::exchange(_payload, {}).get<detail::UserData>()->pointer;
    }
  }

  const std::string& getEventName() const { return *_name; }

  void setUserData(void* data) { _userData = data; }
  void* getUserData() const { return _userData; }

  template <class T>
  void setPayload(T&& value) {
    auto owned = std::make_shared<detail::StoredPayload<T>>(std::forward<T>(value));
    _payload = detail::PayloadRef::to(*owned);
    _ownedPayload = std::move(owned);
  }

  // Null if the payload has another type. A listener may move from it; later listeners then see what is left.
  template <class T>
  T* getPayload() const {
    return _payload.get<T>();
  }

  bool hasPayload() const { return _payload.type != nullptr; }

 private:
  friend struct detail::Access;

  const std::string* _name = nullptr;
  detail::PayloadRef _payload;
  void* _userData = nullptr;
  std::shared_ptr<const std::string> _ownedName;
  std::shared_ptr<void> _ownedPayload;
};

}  // namespace inputbus
