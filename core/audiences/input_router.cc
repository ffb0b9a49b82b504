#include "core/audiences/input_router.h"

#include "core/audiences/hit_test.h"
#include "inputbus/core/listeners/event_listener_input.h"

namespace inputbus::detail {
namespace {

// Calls whichever of the listener's callbacks fits the event. Returns false if that one is empty.
bool notifyListener(Walk& walk, const Registration& registration, Event& event) {
  return visitEvent(event, [&]<class Class>(Class& typed) {
    if constexpr (HeardByWholeChannel<Class>) {
      return Callbacks<Class>::pick(registration.as<typename Callbacks<Class>::Listener>(), typed,
                                    [&](const auto&... call) { return walk.notify(registration, call...); });
    }
    return false;
  });
}

}  // namespace

// Gives `turn(Walk&, Registration&, Camera*)` once to each listener that the event reaches.
template <class Turn>
void InputRouter::offer(Event& event, Origin origin, Turn turn) {
  const auto cameras = event.getType() == Event::Type::MOUSE ? _cameras.getList() : nullptr;
  Walk walk(_stack, event, origin);
  const Channel::Pin order(
      _listeners.sorted(_listeners.channels.getBuiltIn(kindOf(event.getType()).listenerType)));
  if (!cameras) {
    walk.offer(*order, 0, order->entries.size(),
               [&](Registration& registration) { turn(walk, registration, nullptr); });
    return;
  }

  const Vec2 location = static_cast<const EventMouse&>(event).getLocation();
  walk.offerThrough(*cameras, *order, _served[_stack.getDepth()],
                    [&](Registration& registration, Camera* camera) {
                      const SkipReason miss = hitTest(registration, camera, location);
                      if (miss == SkipReason::None) {
                        turn(walk, registration, camera);
                      } else {
                        walk.skip(registration, miss);
                      }
                      return miss == SkipReason::None;
                    });
}

void InputRouter::route(Event& event, Origin origin) {
  if (origin == Origin::Bus && event.getType() == Event::Type::MOUSE) {
    _cursor = static_cast<const EventMouse&>(event);
    _cursor.setSamples({});
    _isCursorPrivate = _stack.secrecy.isOn();
  }
  const auto stroke = origin == Origin::Bus ? Stroke::of(event) : std::nullopt;
  if (!stroke) {
    offer(event, origin, [&](Walk& walk, Registration& registration, Camera*) {
      notifyListener(walk, registration, event);
    });
    return;
  }

  HeldPress* press = presses.find(stroke->key);
  const bool isPress = stroke->phase == Stroke::Phase::Press;
  if (isPress && press == nullptr) {
    routePress(event, presses.open(stroke->key));
  } else if (!isPress && press != nullptr) {
    routeRepeatOrRelease(event, *press, stroke->phase == Stroke::Phase::Release);
  } else {
    const Walk dropped(_stack, event, origin, true);
  }
}

void InputRouter::drop(const Event& event, Origin origin) {
  const auto stroke = origin == Origin::Bus ? Stroke::of(event) : std::nullopt;
  if (!stroke || stroke->phase != Stroke::Phase::Release) return;
  if (HeldPress* press = presses.find(stroke->key)) press->isOver = true;
  _stack.requestSettling();
}

void InputRouter::routePress(Event& event, HeldPress& press) {
  press.isPrivate = _stack.secrecy.isOn();
  if (event.getType() == Event::Type::MOUSE) press.cameras = _cameras.getList();
  offer(event, Origin::Bus, [&](Walk& walk, Registration& registration, Camera* camera) {
    // It joins first, since a callback that throws has heard the press too.
    press.members.emplace_back(registration, camera).cut(press.cutReason);
    if (notifyListener(walk, registration, event)) return;
    press.members.back().close();
    press.members.pop_back();
  });
}

void InputRouter::routeRepeatOrRelease(Event& event, HeldPress& press, bool isRelease) {
  press.isOver = isRelease;
  press.indexMembers();
  const auto cutWhoMissedIt = [&](CancelReason reason) {
    if (!isRelease) return;
    press.cut(reason);
    _stack.requestCancels();
  };
  try {
    offer(event, Origin::Bus, [&](Walk& walk, Registration& registration, Camera*) {
      Member* member = press.findMember(registration);
      if (member != nullptr && !member->isListening()) {
        walk.skip(registration, SkipReason::Cancelled);
        return;
      }
      if (member != nullptr && isRelease) member->close();
      notifyListener(walk, registration, event);
    });
  } catch (...) {
    cutWhoMissedIt(CancelReason::ListenerThrew);
    throw;
  }
  cutWhoMissedIt(event.isStopped() ? CancelReason::Stopped : CancelReason::Missed);
}

bool InputRouter::sendRelease() {
  for (HeldPress& press : presses.getAll()) {
    const CancelReason reason = firstDueReason(press.members);
    if (reason == CancelReason::None) continue;

    const PressKey& key = press.key;
    if (key.type == Event::Type::KEYBOARD) {
      EventKeyboard event(static_cast<KeyCode>(key.code), false);
      event.setScanCode(key.scanCode);
      release(event, press, reason);
    } else if (key.type == Event::Type::MOUSE) {
      EventMouse event(EventMouse::MouseEventType::MOUSE_UP);
      event.setMouseButton(static_cast<EventMouse::MouseButton>(key.code));
      static_cast<PointerPath&>(event) = _cursor;
      release(event, press, reason);
    } else {
      EventController event(EventController::ControllerEventType::BUTTON_STATUS_CHANGED, key.controller,
                            key.code);
      event.setKeyStatus({});
      release(event, press, reason);
    }
    return true;
  }
  return false;
}

void InputRouter::release(Event& event, HeldPress& press, CancelReason reason) {
  event.setOrigin(press.key.device, {}, reason);
  // A mouse button comes up at the cursor, which may have moved onto a private node.
  const bool isAtPrivateCursor = event.getType() == Event::Type::MOUSE && _isCursorPrivate;
  const Secrecy::Scope secrecy(_stack.secrecy, _stack.secrecy.isOn() || press.isPrivate || isAtPrivateCursor);
  Walk walk(_stack, event, Origin::Library);
  for (Member& member : press.members) {
    if (member.getDueReason() != reason) continue;
    member.close();
    const VisitingCamera visiting(member.getCamera());
    notifyListener(walk, member.getRegistration(), event);
  }
}

}  // namespace inputbus::detail
