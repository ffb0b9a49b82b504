#include "core/routing/router.h"

#include <stdexcept>
#include <string>
#include <utility>

#include "inputbus/core/events/event_mouse.h"
#include "inputbus/core/events/life_cycle.h"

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

template <class Dispatch>
void Router::runAndSettle(Dispatch dispatch) {
  try {
    dispatch();
  } catch (...) {
    settleAfterError();
    throw;
  }
  settle();
}

void Router::beginClosing() {
  if (BusLink* link = bus.getOnDispatchThread()) link->onDispatcherDestroyed();
  thread.take();
  _isEnabled = false;
  _isWary = true;
  touches.audiences.forget(false);
  input.presses.forget();
  focus.dropSilently();
  _deferred.clear();
}

void Router::finishClosing() {
  touches.audiences.recycle();
  input.presses.recycle();
  // What a callback has captured may add listeners as it dies.
  for (bool isAnyLeft = true; isAnyLeft;) {
    isAnyLeft = false;
    for (const Channel* channel : listeners.channels.getAll()) {
      isAnyLeft |= !channel->isEmpty();
      listeners.removeAll(*channel);
    }
    listeners.freeRemoved();
  }
  handle->onRouterDestroyed();
  lifetime.reset();
}

void Router::dispatch(Event& event, Origin origin) {
  const EventReuse reuse(stack, event);
  placeInView(event, view.getDesignResolutionSize().height);
  if (event.getType() == Event::Type::TOUCH) cancelEarlierTouches(static_cast<const EventTouch&>(event));
  runAndSettle([&] { route(event, origin); });
}

void Router::dispatchFromProducer(Event& event) {
  Access::setTarget(event, nullptr);  // The object is reused, and the short way below leaves it as it is.
  if (event.getType() == Event::Type::TOUCH && _isEnabled) {
    auto& touchEvent = static_cast<EventTouch&>(event);
    if (touchEvent.getEventCode() == EventTouch::EventCode::MOVED && touchEvent.getTouches().size() == 1) {
      touchEvent.getTouches().front()->setViewHeight(view.getDesignResolutionSize().height);
      Access::setStopped(event, false);
      bool isRouted = false;
      runAndSettle([&] { isRouted = touches.routeSingleMove(touchEvent, Origin::Bus); });
      if (isRouted) return;
    }
  }
  dispatch(event, Origin::Bus);
}

void Router::cancelEarlierTouches(const EventTouch& event) {
  if (event.getEventCode() != EventTouch::EventCode::BEGAN) return;
  // A listener may answer its cancel by beginning one of these IDs itself.
  for (int round = 0; touches.supersede(event); ++round) {
    runAndSettle([&] {
      if (round == EventDispatcher::kMaxDepth) {
        throw std::runtime_error("A listener begins a touch again each time that it is cancelled.");
      }
      while (touches.sendCancel(true)) {
      }
    });
  }
}

void Router::route(Event& event, Origin origin) {
  const bool isTouch = event.getType() == Event::Type::TOUCH;
  if (event.getType() == Event::Type::CUSTOM) {
    auto& custom = static_cast<EventCustom&>(event);
    routeCustom(listeners.channels.findCustom(custom.getEventName()), custom, origin);
  } else if (!_isEnabled) {
    const Walk dropped(stack, event, origin, true);
    isTouch ? touches.drop(static_cast<EventTouch&>(event)) : input.drop(event, origin);
  } else {
    isTouch ? touches.route(static_cast<EventTouch&>(event), origin) : input.route(event, origin);
  }
}

void Router::routeCustom(Channel* channel, EventCustom& event, Origin origin) {
  const bool isLifeCycle = channel != nullptr && channel->isLifeCycle;
  const bool isDropped = !_isEnabled && !isLifeCycle && origin != Origin::Bus;
  Walk walk(stack, event, origin, isDropped);
  if (channel == nullptr || isDropped) return;
  if (isLifeCycle && channel->getId() == EVENT_COME_TO_BACKGROUND) releaseAllInput(CancelReason::Background);

  const Channel::Pin order(listeners.sorted(*channel));
  _isWary = !_isEnabled || !stack.observers.isEmpty();
  // A life-cycle channel stays stale, which keeps its events off the hot path.
  CallList& calls = channel->calls;
  if (!calls.isFresh() && !isLifeCycle && !stack.isWalking(calls)) calls.pack(order->entries);
  bool isHeard = false;
  walk.offer(*order, 0, order->entries.size(), [&](const Registration& registration) {
    walk.call(registration, [&](CallOutcome&) {
      isHeard = true;
      runCallback(registration, event);
    });
  });
  if (!isHeard && !isLifeCycle && origin == Origin::Bus) reportUnheard(*channel);
}

bool Router::callWithCare(const Registration& registration, EventCustom& event) {
  const bool isCalled = callListener(stack, event, registration, [&] { runCallback(registration, event); });
  Access::setTarget(event, nullptr);
  return isCalled;
}

void Router::runCallback(const Registration& registration, EventCustom& event) {
  Access::takeMissedType(event);  // The hot path leaves it as it is.
  Access::callback(registration.as<EventListenerCustom>()).getCall()(&event);
  if (const std::type_info* wanted = Access::takeMissedType(event))
    misses.onMismatch(event.getEventName(), *wanted, Access::payloadType(event));
}

void Router::reportUnheard(Channel& channel) {
  const auto isPaused = [](const Registration* entry) {
    return (entry->word & Registration::kIneligible) == Registration::kPaused;
  };
  misses.onUnheard(channel.getId(), std::ranges::any_of(Channel::Pin(channel)->entries, isPaused));
}

void Router::dispatchCustomWithCare(Channel& channel, PayloadRef payload, Origin origin) {
  EventCustom event(&channel.getId(), payload);
  runAndSettle([&] { routeCustom(&channel, event, origin); });
}

void Router::dispatchToNobody(std::string_view name, PayloadRef payload, Origin origin) {
  if (origin == Origin::Bus) misses.onUnheard(name, false);
  if (stack.observers.isEmpty()) return;
  std::string& text = _unheardNames[stack.getDepth()];
  text = name;
  EventCustom event(&text, payload);
  runAndSettle([&] { routeCustom(nullptr, event, origin); });
}

void Router::defer(std::function<void()> action) {
  _deferred.push_back(std::move(action));
  stack.requestSettling();
}

void Router::setEnabled(bool enabled) {
  _isEnabled = enabled;
  _isWary = true;
  if (!enabled) cutAllInput(CancelReason::DispatcherDisabled);
}

void Router::addObserver(RoutingObserver& observer) {
  stack.observers.add(observer);
  _isWary = true;
}

void Router::onReordered(Node& node) {
  listeners.drawing.onReordered(node);
  _isWary = true;
}

void Router::cutAllInput(CancelReason reason) {
  touches.audiences.cutAll(reason);
  input.presses.cutAll(reason);
  stack.requestCancels();
}

void Router::releaseAllInput(CancelReason reason) {
  cutAllInput(reason);
  defer([this, reason] {
    if (BusLink* link = bus.getOnDispatchThread()) link->releaseHeldInput(reason);
  });
}

Registration* Router::findRegistration(const EventListener* listener) const {
  Registration* registration = listener != nullptr ? Access::links(*listener).registration : nullptr;
  return registration != nullptr && registration->router == this ? registration : nullptr;
}

void Router::settleNow() {
  FirstError error;
  while (stack.takeSettlingRequest()) error.attempt([this] { settleOneStep(); });
  error.attempt([this] { stack.observers.rethrowError(); });
  error.rethrow();
}

// Whatever runs user code asks for the next step first, since that code may throw or leave more to do.
void Router::settleOneStep() {
  listeners.removeAbandoned();
  listeners.admitHeld();

  if (stack.takeCancelsRequest()) {
    stack.requestCancels();
    if (touches.sendCancel(false) || input.sendRelease()) return;
    stack.takeCancelsRequest();
    stack.takeSettlingRequest();
  }
  if (!_deferred.empty()) {
    const auto action = std::move(_deferred.front());
    _deferred.pop_front();
    stack.requestSettling();
    action();
    return;
  }
  touches.audiences.recycle();
  input.presses.recycle();
  listeners.freeRemoved();
}

// The exception that is on its way to the caller came first, so later ones are dropped.
void Router::settleAfterError() noexcept {
  FirstError().attempt([this] { settle(); });
}

}  // namespace inputbus::detail
