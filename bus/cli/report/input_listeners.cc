#include "bus/cli/report/input_listeners.h"

#include <limits>

#include "inputbus/core/listeners/event_listener_input.h"
#include "inputbus/core/listeners/event_listener_touch.h"

namespace inputbus::cli {
namespace {

void addFirst(EventDispatcher& dispatcher, const std::string& name, std::shared_ptr<EventListener> listener) {
  listener->setName(name);
  listener->setGuest(true);
  dispatcher.addEventListenerWithFixedPriority(std::move(listener), std::numeric_limits<int>::min());
}

// Fits any listener's callback, since the event is the last argument of them all.
auto passEventTo(const EventCallback& callback) {
  return [callback](const auto&... arguments) {
    callback(*std::get<sizeof...(arguments) - 1>(std::tie(arguments...)));
  };
}

std::shared_ptr<EventListener> makeTouchListener(const EventCallback& callback) {
  auto listener = EventListenerTouchAllAtOnce::create();
  listener->onTouchesBegan = [callback](const std::vector<Touch*>& touches, Event* event) {
    EventTouch heard = *static_cast<EventTouch*>(event);
    heard.setTouches(touches);
    callback(heard);
  };
  listener->onTouchesMoved = listener->onTouchesEnded = listener->onTouchesCancelled =
      listener->onTouchesBegan;
  return listener;
}

}  // namespace

void listenToInput(EventDispatcher& dispatcher, const std::string& name, const EventCallback& callback) {
  const auto pass = passEventTo(callback);
  addFirst(dispatcher, name, makeTouchListener(callback));
  addFirst(dispatcher, name, EventListenerAcceleration::create(pass));

  auto keys = EventListenerKeyboard::create();
  keys->onKeyPressed = keys->onKeyRepeated = keys->onKeyReleased = pass;
  addFirst(dispatcher, name, keys);

  auto mouse = EventListenerMouse::create();
  mouse->onMouseDown = mouse->onMouseUp = mouse->onMouseMove = mouse->onMouseScroll = pass;
  addFirst(dispatcher, name, mouse);

  auto controller = EventListenerController::create();
  controller->onConnected = controller->onDisconnected = pass;
  controller->onKeyDown = controller->onKeyUp = controller->onKeyRepeat = controller->onAxisEvent = pass;
  addFirst(dispatcher, name, controller);
}

void listenToDevices(EventDispatcher& dispatcher, const std::string& name, const EventCallback& callback) {
  auto devices = EventListenerDevice::create();
  devices->onConnected = devices->onDisconnected = passEventTo(callback);
  addFirst(dispatcher, name, devices);
}

InputWatcher::InputWatcher(EventDispatcher& dispatcher, EventCallback callback)
    : _callback(std::move(callback)) {
  dispatcher.addObserver(*this);
}

void InputWatcher::onEventStart(const Event& event, const EventInfo& info) {
  if (sees(event, info)) _callback(event);
}

}  // namespace inputbus::cli
