#include "bus/service/subscriber.h"

#include "bus/json/event_json.h"
#include "inputbus/core/listeners/event_listener_input.h"
#include "inputbus/core/listeners/event_listener_touch.h"

namespace inputbus::service {
namespace {

constexpr std::size_t kLongestKeptLine = std::size_t{16} << 10;

// What moves in this event, if a later event about the same makes it needless. Otherwise nothing.
std::optional<std::string> whatMoves(const Event& event) {
  if (event.getType() == Event::Type::ACCELERATION) return "tilt";
  if (event.getType() == Event::Type::MOUSE) {
    const auto& mouse = static_cast<const EventMouse&>(event);
    if (mouse.getMouseEventType() == EventMouse::MouseEventType::MOUSE_MOVE) return "cursor";
  } else if (event.getType() == Event::Type::GAME_CONTROLLER) {
    const auto& change = static_cast<const EventController&>(event);
    if (change.getControllerEventType() == EventController::ControllerEventType::AXIS_STATUS_CHANGED) {
      return "axis " + std::to_string(change.getKeyCode());
    }
  } else if (event.getType() == Event::Type::TOUCH) {
    const auto& change = static_cast<const EventTouch&>(event);
    if (change.getEventCode() != EventTouch::EventCode::MOVED) return std::nullopt;
    std::string fingers = "fingers";
    for (const Touch* touch : change.getTouches()) fingers += " " + std::to_string(touch->getID());
    return fingers;
  }
  return std::nullopt;
}

bool isInside(const Rect& area, Vec2 point) {
  return area.containsPoint(point) && point.x != area.getMaxX() && point.y != area.getMaxY();
}

}  // namespace

Subscriber::Subscriber(std::uint64_t id, const SubscribeCall& call, std::shared_ptr<Outbox> outbox,
                       EventDispatcher& dispatcher, std::vector<Subscriber*>& owing)
    : _id(id), _outbox(std::move(outbox)), _owing(owing) {
  for (const std::shared_ptr<EventListener>& listener : makeListeners(call)) {
    listener->setName("socket:" + std::to_string(id));
    listener->setGuest(true);
    dispatcher.addEventListenerWithFixedPriority(listener, call.priority);
    _listeners.emplace_back(listener);
  }
}

std::vector<std::shared_ptr<EventListener>> Subscriber::makeListeners(const SubscribeCall& call) {
  using Type = Event::Type;
  // In every callback but that of focus, the event comes last.
  const auto hear = [this](auto... arguments) {
    send(*std::get<sizeof...(arguments) - 1>(std::tie(arguments...)));
  };

  std::vector<std::shared_ptr<EventListener>> listeners;
  if (call.wants(Type::TOUCH)) listeners.push_back(makeTouchListener(call));
  if (call.wants(Type::ACCELERATION)) listeners.push_back(EventListenerAcceleration::create(hear));
  if (call.wants(Type::KEYBOARD)) {
    const auto keys = EventListenerKeyboard::create();
    keys->onKeyPressed = keys->onKeyRepeated = keys->onKeyReleased = hear;
    listeners.push_back(keys);
  }
  if (call.wants(Type::MOUSE)) {
    const auto mouse = EventListenerMouse::create();
    mouse->onMouseDown = mouse->onMouseUp = mouse->onMouseMove = mouse->onMouseScroll = hear;
    listeners.push_back(mouse);
  }
  if (call.wants(Type::GAME_CONTROLLER)) {
    const auto pad = EventListenerController::create();
    pad->onConnected = pad->onDisconnected = hear;
    pad->onKeyDown = pad->onKeyUp = pad->onKeyRepeat = pad->onAxisEvent = hear;
    listeners.push_back(pad);
  }
  if (call.wants(Type::DEVICE)) {
    const auto devices = EventListenerDevice::create();
    devices->onConnected = devices->onDisconnected = hear;
    listeners.push_back(devices);
  }
  if (call.wants(Type::FOCUS)) {
    const auto focus = EventListenerFocus::create();
    focus->onFocusChanged = [this](Node* lost, Node* gained) { send(EventFocus(lost, gained)); };
    listeners.push_back(focus);
  }
  if (call.wants(Type::CUSTOM) && call.names) {
    for (const std::string& name : *call.names) listeners.push_back(EventListenerCustom::create(name, hear));
  }
  return listeners;
}

std::shared_ptr<EventListener> Subscriber::makeTouchListener(const SubscribeCall& call) {
  auto listener = EventListenerTouchOneByOne::create();
  listener->setSwallowTouches(call.swallow);
  listener->onTouchBegan = [this, area = call.area](Touch* touch, Event* event) {
    const bool claims = !area || isInside(*area, touch->getLocationInView());
    if (claims) keepTouch(*touch, *event);
    return claims;
  };
  listener->onTouchMoved = listener->onTouchEnded =
      listener->onTouchCancelled = [this](Touch* touch, Event* event) { keepTouch(*touch, *event); };
  return listener;
}

void Subscriber::keepTouch(const Touch& touch, const Event& event) {
  if (_touches.empty()) {
    _touchEvent.setEventCode(static_cast<const EventTouch&>(event).getEventCode());
    _touchEvent.setOrigin(event.getDevice(), event.getTimestamp(), event.getCancelReason());
    _owing.push_back(this);
  }
  _touches.push_back(touch);
}

void Subscriber::sendTouches() {
  std::vector<Touch*> touches;
  touches.reserve(_touches.size());
  for (Touch& touch : _touches) touches.push_back(&touch);
  _touchEvent.setTouches(touches);
  send(_touchEvent);
  _touches.clear();
}

void Subscriber::send(const Event& event) {
  _line = R"({"jsonrpc":"2.0","method":"event","params":)";
  JsonWriter json(_line);
  json.beginObject().key("subscription").number(_id).key("event").beginObject();
  writeEventMembers(json, event);
  _line += "}}}\n";

  if (const auto moving = _outbox->mergesMotion() ? whatMoves(event) : std::nullopt) {
    const int device = event.getDevice() != nullptr ? event.getDevice()->id : 0;
    _outbox->addMotion(std::to_string(_id) + " " + std::to_string(device) + " " + *moving, _line);
  } else {
    _outbox->add(_line);
  }
  if (_line.capacity() > kLongestKeptLine) std::string().swap(_line);
}

}  // namespace inputbus::service
