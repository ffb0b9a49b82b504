#include "core/routing/callbacks.h"

#include "inputbus/core/listeners/event_listener_input.h"

namespace inputbus::detail {
namespace {

bool notify(Walk& walk, const Registration& registration, EventKeyboard& event) {
  const auto& listener = registration.as<EventListenerKeyboard>();
  const auto& whenDown = event.isRepeat() ? listener.onKeyRepeated : listener.onKeyPressed;
  return walk.notify(registration, event.isPressed() ? whenDown : listener.onKeyReleased, event.getKeyCode(),
                     &event);
}

bool notify(Walk& walk, const Registration& registration, EventMouse& event) {
  const auto& listener = registration.as<EventListenerMouse>();
  switch (event.getMouseEventType()) {
    case EventMouse::MouseEventType::MOUSE_DOWN:
      return walk.notify(registration, listener.onMouseDown, &event);
    case EventMouse::MouseEventType::MOUSE_UP:
      return walk.notify(registration, listener.onMouseUp, &event);
    case EventMouse::MouseEventType::MOUSE_MOVE:
      return walk.notify(registration, listener.onMouseMove, &event);
    case EventMouse::MouseEventType::MOUSE_SCROLL:
      return walk.notify(registration, listener.onMouseScroll, &event);
    case EventMouse::MouseEventType::MOUSE_NONE:
      break;
  }
  return false;
}

bool notify(Walk& walk, const Registration& registration, EventController& event) {
  using Kind = EventController::ControllerEventType;
  const auto& listener = registration.as<EventListenerController>();
  if (event.getControllerEventType() == Kind::CONNECTION) {
    return walk.notify(registration, event.isConnected() ? listener.onConnected : listener.onDisconnected,
                       event.getController(), &event);
  }
  const auto& whenDown = event.isRepeat() ? listener.onKeyRepeat : listener.onKeyDown;
  const auto& forButton = event.getKeyStatus().isPressed ? whenDown : listener.onKeyUp;
  const bool isAxis = event.getControllerEventType() == Kind::AXIS_STATUS_CHANGED;
  return walk.notify(registration, isAxis ? listener.onAxisEvent : forButton, event.getController(),
                     event.getKeyCode(), &event);
}

bool notify(Walk& walk, const Registration& registration, EventAcceleration& event) {
  return walk.notify(registration, registration.as<EventListenerAcceleration>().onAccelerationEvent,
                     &event.getAcceleration(), &event);
}

bool notify(Walk& walk, const Registration& registration, EventFocus& event) {
  return walk.notify(registration, registration.as<EventListenerFocus>().onFocusChanged, event.getLostNode(),
                     event.getGainedNode());
}

bool notify(Walk& walk, const Registration& registration, EventDevice& event) {
  const auto& listener = registration.as<EventListenerDevice>();
  return walk.notify(registration, event.isConnected() ? listener.onConnected : listener.onDisconnected,
                     &event);
}

}  // namespace

EventListener::Type channelTypeOf(const Event& event) {
  switch (event.getType()) {
    case Event::Type::KEYBOARD:
      return EventListener::Type::KEYBOARD;
    case Event::Type::MOUSE:
      return EventListener::Type::MOUSE;
    case Event::Type::GAME_CONTROLLER:
      return EventListener::Type::GAME_CONTROLLER;
    case Event::Type::ACCELERATION:
      return EventListener::Type::ACCELERATION;
    case Event::Type::FOCUS:
      return EventListener::Type::FOCUS;
    case Event::Type::DEVICE:
      return EventListener::Type::DEVICE;
    case Event::Type::TOUCH:
    case Event::Type::CUSTOM:
      break;
  }
  return EventListener::Type::UNKNOWN;
}

bool notifyListener(Walk& walk, const Registration& registration, Event& event) {
  switch (event.getType()) {
    case Event::Type::KEYBOARD:
      return notify(walk, registration, static_cast<EventKeyboard&>(event));
    case Event::Type::MOUSE:
      return notify(walk, registration, static_cast<EventMouse&>(event));
    case Event::Type::GAME_CONTROLLER:
      return notify(walk, registration, static_cast<EventController&>(event));
    case Event::Type::ACCELERATION:
      return notify(walk, registration, static_cast<EventAcceleration&>(event));
    case Event::Type::FOCUS:
      return notify(walk, registration, static_cast<EventFocus&>(event));
    case Event::Type::DEVICE:
      return notify(walk, registration, static_cast<EventDevice&>(event));
    case Event::Type::TOUCH:
    case Event::Type::CUSTOM:
      break;
  }
  return false;
}

}  // namespace inputbus::detail
