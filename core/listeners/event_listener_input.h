#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "inputbus/core/events/event_acceleration.h"
#include "inputbus/core/events/event_controller.h"
#include "inputbus/core/events/event_device.h"
#include "inputbus/core/events/event_focus.h"
#include "inputbus/core/events/event_keyboard.h"
#include "inputbus/core/events/event_mouse.h"
#include "inputbus/core/listeners/event_listener.h"

// The listeners whose events go to the whole channel, with no claim. EventListener's thread rule applies.

namespace inputbus {

class EventListenerKeyboard : public detail::ListenerKind<EventListenerKeyboard> {
 public:
  using ccKeyboardCallback = std::function<void(EventKeyboard::KeyCode, Event*)>;

  inline static const ListenerID LISTENER_ID = "__cc_keyboard";

  static std::shared_ptr<EventListenerKeyboard> create();
  EventListenerKeyboard() : ListenerKind(Type::KEYBOARD) {}

  bool checkAvailable() const override { return onKeyPressed || onKeyRepeated || onKeyReleased; }
  const ListenerID& getListenerID() const override { return LISTENER_ID; }

  // The event is an EventKeyboard.
  ccKeyboardCallback onKeyPressed;
  ccKeyboardCallback onKeyRepeated;
  ccKeyboardCallback onKeyReleased;
};

class EventListenerMouse : public detail::ListenerKind<EventListenerMouse> {
 public:
  using ccMouseCallback = std::function<void(EventMouse*)>;

  inline static const ListenerID LISTENER_ID = "__cc_mouse";

  static std::shared_ptr<EventListenerMouse> create();
  EventListenerMouse() : ListenerKind(Type::MOUSE) {}

  bool checkAvailable() const override { return true; }
  const ListenerID& getListenerID() const override { return LISTENER_ID; }

  ccMouseCallback onMouseDown;
  ccMouseCallback onMouseUp;
  ccMouseCallback onMouseMove;
  ccMouseCallback onMouseScroll;
};

class EventListenerAcceleration : public detail::ListenerKind<EventListenerAcceleration> {
 public:
  using ccAccelerationCallback = std::function<void(Acceleration*, Event*)>;

  inline static const ListenerID LISTENER_ID = "__cc_acceleration";

  static std::shared_ptr<EventListenerAcceleration> create(ccAccelerationCallback callback);
  explicit EventListenerAcceleration(ccAccelerationCallback callback)
      : ListenerKind(Type::ACCELERATION), onAccelerationEvent(std::move(callback)) {}

  bool checkAvailable() const override { return onAccelerationEvent != nullptr; }
  const ListenerID& getListenerID() const override { return LISTENER_ID; }

  ccAccelerationCallback onAccelerationEvent;
};

class EventListenerFocus : public detail::ListenerKind<EventListenerFocus> {
 public:
  using ccFocusCallback = std::function<void(Node* lost, Node* gained)>;

  inline static const ListenerID LISTENER_ID = "__cc_focus_event";

  static std::shared_ptr<EventListenerFocus> create();
  EventListenerFocus() : ListenerKind(Type::FOCUS) {}

  bool checkAvailable() const override { return onFocusChanged != nullptr; }
  const ListenerID& getListenerID() const override { return LISTENER_ID; }

  ccFocusCallback onFocusChanged;
};

class EventListenerController : public detail::ListenerKind<EventListenerController> {
 public:
  using ccConnectionCallback = std::function<void(Controller*, Event*)>;
  using ccControllerCallback = std::function<void(Controller*, int code, Event*)>;

  inline static const ListenerID LISTENER_ID = "__cc_controller";

  static std::shared_ptr<EventListenerController> create();
  EventListenerController() : ListenerKind(Type::GAME_CONTROLLER) {}

  bool checkAvailable() const override { return true; }
  const ListenerID& getListenerID() const override { return LISTENER_ID; }

  // The event is an EventController.
  ccConnectionCallback onConnected;
  ccConnectionCallback onDisconnected;
  ccControllerCallback onKeyDown;
  ccControllerCallback onKeyUp;
  ccControllerCallback onKeyRepeat;
  ccControllerCallback onAxisEvent;
};

class EventListenerDevice : public detail::ListenerKind<EventListenerDevice> {
 public:
  using ccDeviceCallback = std::function<void(EventDevice*)>;

  inline static const ListenerID LISTENER_ID = "__cc_device";

  static std::shared_ptr<EventListenerDevice> create();
  EventListenerDevice() : ListenerKind(Type::DEVICE) {}

  bool checkAvailable() const override { return onConnected || onDisconnected; }
  const ListenerID& getListenerID() const override { return LISTENER_ID; }

  ccDeviceCallback onConnected;
  ccDeviceCallback onDisconnected;
};

}  // namespace inputbus
