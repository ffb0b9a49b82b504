#include "core/routing/router.h"

#include <stdexcept>

namespace inputbus::detail {
namespace {

void placeInView(Event& event, float viewHeight) {
  if (event.getType() == Event::Type::MOUSE) static_cast<EventMouse&>(event).setViewHeight(viewHeight);
  if (event.getType() != Event::Type::TOUCH) return;
  const auto& touchEvent = static_cast<const EventTouch&>(event);
  for (Touch* touch : touchEvent.getTouches()) {
    touch->setViewHeight(viewHeight);
    const Vec2 point = touch->getLocationInView();
    if (touchEvent.getEventCode() == EventTouch::EventCode::BEGAN) touch->setPathInView(point, point, point);
  }
}

}  // namespace

void Router::dispatch(Event& event, Origin origin) {
  const EventReuse reuse(_stack, event);
  placeInView(event, _view.getDesignResolutionSize().height);
  if (event.getType() == Event::Type::TOUCH) cancelEarlierTouches(static_cast<const EventTouch&>(event));
  auto [isPrivate, publicFingers] = _privateInput.judge(event, origin);
  if (!publicFingers.empty()) showFingers(static_cast<const EventTouch&>(event), publicFingers, origin);
  _stack.secrecy.publicFingers = std::move(publicFingers);
  const Secrecy::Scope secrecy(_stack.secrecy, isPrivate);
  _settler.runAndSettle([&] { route(event, origin); });
}

void Router::dispatchFromProducer(Event& event) {
  event.setCurrentTarget(nullptr);  // The object is reused, and the short way below leaves it as it is.
  if (event.getType() == Event::Type::TOUCH && _stack.isEnabled && !_privateInput.mayHideMoves()) {
    auto& touchEvent = static_cast<EventTouch&>(event);
    if (touchEvent.getEventCode() == EventTouch::EventCode::MOVED && touchEvent.getTouches().size() == 1) {
      touchEvent.getTouches().front()->setViewHeight(_view.getDesignResolutionSize().height);
      event.setStopped(false);
      bool isRouted = false;
      _settler.runAndSettle([&] { isRouted = _touches.routeSingleMove(touchEvent, Origin::Bus); });
      if (isRouted) return;
    }
  }
  dispatch(event, Origin::Bus);
}

void Router::cancelEarlierTouches(const EventTouch& event) {
  if (event.getEventCode() != EventTouch::EventCode::BEGAN) return;
  // A listener may answer its cancel by beginning one of these IDs itself.
  for (int round = 0; _touches.supersede(event); ++round) {
    _settler.runAndSettle([&] {
      if (round == kMaxDispatchDepth) {
        throw std::runtime_error("A listener begins a touch again each time that it is cancelled.");
      }
      while (_touches.sendCancel(true)) {
      }
    });
  }
}

// To the observers alone.
void Router::showFingers(const EventTouch& event, const std::vector<Touch*>& fingers, Origin origin) {
  EventTouch part = event;
  part.setTouches(fingers);
  const Secrecy::Scope inPublic(_stack.secrecy, false);
  const Walk shown(_stack, part, origin, !_stack.isEnabled, /*isPartial=*/true);
}

void Router::route(Event& event, Origin origin) {
  const bool isTouch = event.getType() == Event::Type::TOUCH;
  if (event.getType() == Event::Type::CUSTOM) {
    auto& custom = static_cast<EventCustom&>(event);
    _customs.route(_channels.findCustom(custom.getEventName()), custom, origin);
  } else if (!_stack.isEnabled) {
    const Walk dropped(_stack, event, origin, true);
    isTouch ? _touches.drop(static_cast<EventTouch&>(event)) : _input.drop(event, origin);
  } else {
    isTouch ? _touches.route(static_cast<EventTouch&>(event), origin) : _input.route(event, origin);
  }
}

}  // namespace inputbus::detail
