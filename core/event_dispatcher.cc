#include "inputbus/core/event_dispatcher.h"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "core/routing/router.h"
#include "core/routing/scene_entry.h"
#include "core/routing/snapshot.h"
#include "core/routing/subtree.h"
#include "inputbus/core/listeners/event_listener_input.h"

namespace inputbus {
namespace {

using detail::Access;
using detail::Channel;
using detail::Registration;
using detail::Router;

[[noreturn]] void refuse(const char* call, const char* cause) {
  throw std::invalid_argument(std::string(call) + ": " + cause);
}

void checkNewListener(const char* call, const EventListener* listener) {
  if (listener == nullptr) refuse(call, "the listener is null.");
  if (listener->isRegistered())
    refuse(call, "the listener is registered already. Remove it, or add a clone().");
  if (!listener->checkAvailable()) {
    refuse(call, listener->getType() == EventListener::Type::TOUCH_ONE_BY_ONE
                     ? "the listener needs onTouchBegan."
                     : "the listener has no callback.");
  }
}

void checkPriority(const char* call, int priority) {
  if (priority == 0) refuse(call, "priority 0 is the scene graph's. Use a negative or a positive one.");
}

// Takes the node, and the listeners that it has, from whichever dispatcher had it.
void adopt(const char* call, Router& router, Node& node) {
  const Router* former = detail::attachedRouterOf(node);
  if (former != nullptr && former != &router) {
    former->thread.require(call);
    if (Access::links(node).isInScene) refuse(call, "the node runs in another director's scene.");
  }
  detail::moveNodeTo(node, router);
}

// Also keeps subscriptions that end on other threads from piling up in channels that are never walked.
void removeAbandoned(Router& router) {
  if (!router.handle->hasAbandoned()) return;
  router.listeners.removeAbandoned();
  router.listeners.freeRemoved();
}

template <class Visit>
void forEachOwnNode(Router& router, Node* root, bool recursive, Visit visit) {
  if (root == nullptr) return;
  detail::forEachNode(*root, recursive, [&](const Node& node) {
    if (Access::links(node).home == router.handle) visit(node);
  });
}

template <class Predicate>
void removeChannels(Router& router, Predicate isChosen) {
  for (const Channel* channel : router.listeners.channels.getAll()) {
    if (isChosen(*channel)) router.listeners.removeAll(*channel);
  }
  router.listeners.freeRemoved();
}

// Apart, so that a worker's call prepares nothing for a dispatch.
template <class Name>
[[gnu::noinline]] PostResult dispatchNow(Router& router, Name name, const detail::PayloadType* type,
                                         void* object) {
  router.dispatchCustom(name, {type, object});
  return PostResult::Accepted;
}

template <class Name>
PostResult dispatchOrQueue(Router& router, const detail::ThisThread& thread, Name name,
                           const detail::PayloadType* type, void* object) {
  if (router.thread.isCurrent(thread)) return dispatchNow(router, name, type, object);
  return router.bus.queue(thread, name, type, object);
}

template <class Class>
bool is(const Event& event) {
  return dynamic_cast<const Class*>(&event) != nullptr;
}

bool isOfItsClass(const Event& event) {
  switch (event.getType()) {
    case Event::Type::TOUCH:
      return is<EventTouch>(event);
    case Event::Type::KEYBOARD:
      return is<EventKeyboard>(event);
    case Event::Type::ACCELERATION:
      return is<EventAcceleration>(event);
    case Event::Type::MOUSE:
      return is<EventMouse>(event);
    case Event::Type::FOCUS:
      return is<EventFocus>(event);
    case Event::Type::GAME_CONTROLLER:
      return is<EventController>(event);
    case Event::Type::CUSTOM:
      return is<EventCustom>(event);
    case Event::Type::DEVICE:
      return is<EventDevice>(event);
  }
  return false;
}

}  // namespace

EventDispatcher::EventDispatcher() : _router(std::make_unique<Router>(*this)) {}

EventDispatcher::~EventDispatcher() {
  _router->beginClosing();
  _router->finishClosing();
}

void EventDispatcher::addEventListenerWithSceneGraphPriority(std::shared_ptr<EventListener> listener,
                                                             Borrowed<Node> node) {
  constexpr const char* kCall = "EventDispatcher::addEventListenerWithSceneGraphPriority";
  _router->thread.require(kCall);
  checkNewListener(kCall, listener.get());
  if (!node) refuse(kCall, "the node is null.");
  adopt(kCall, *_router, *node.get());
  _router->listeners.add(std::move(listener), node.get(), 0);
  removeAbandoned(*_router);
}

void EventDispatcher::addEventListenerWithFixedPriority(std::shared_ptr<EventListener> listener,
                                                        int fixedPriority) {
  constexpr const char* kCall = "EventDispatcher::addEventListenerWithFixedPriority";
  _router->thread.require(kCall);
  checkNewListener(kCall, listener.get());
  checkPriority(kCall, fixedPriority);
  _router->listeners.add(std::move(listener), nullptr, fixedPriority);
  removeAbandoned(*_router);
}

std::shared_ptr<EventListenerCustom> EventDispatcher::addCustomEventListener(
    NameRef name, detail::CustomCallback callback) {
  _router->thread.require("EventDispatcher::addCustomEventListener");
  auto listener = EventListenerCustom::create(name, std::move(callback));
  addEventListenerWithFixedPriority(listener, 1);
  return listener;
}

Subscription EventDispatcher::subscribe(NameRef name, detail::CustomCallback callback, int fixedPriority) {
  _router->thread.require("EventDispatcher::subscribe");
  const auto listener = EventListenerCustom::create(name, std::move(callback));
  addEventListenerWithFixedPriority(listener, fixedPriority);
  return Subscription(listener);
}

std::uint64_t EventDispatcher::getMismatchCount() const { return _router->misses.getMismatchCount(); }

void EventDispatcher::removeEventListener(Borrowed<EventListener> listener) {
  _router->thread.require("EventDispatcher::removeEventListener");
  if (Registration* registration = _router->findRegistration(listener.get())) {
    _router->listeners.remove(*registration);
    _router->listeners.freeRemoved();
  }
}

void EventDispatcher::removeEventListenersForType(EventListener::Type type) {
  _router->thread.require("EventDispatcher::removeEventListenersForType");
  removeChannels(*_router, [type](const Channel& channel) { return channel.getType() == type; });
}

void EventDispatcher::removeEventListenersForTarget(Borrowed<Node> target, bool recursive) {
  _router->thread.require("EventDispatcher::removeEventListenersForTarget");
  forEachOwnNode(*_router, target.get(), recursive,
                 [this](const Node& node) { _router->listeners.removeAll(node); });
  _router->listeners.freeRemoved();
}

void EventDispatcher::removeCustomEventListeners(NameRef name) {
  _router->thread.require("EventDispatcher::removeCustomEventListeners");
  if (const Channel* channel = _router->listeners.channels.findCustom(name.text())) {
    _router->listeners.removeAll(*channel);
    _router->listeners.freeRemoved();
  }
}

void EventDispatcher::removeAllEventListeners() {
  _router->thread.require("EventDispatcher::removeAllEventListeners");
  removeChannels(*_router, [](const Channel& channel) { return !channel.isLifeCycle; });
}

void EventDispatcher::pauseEventListenersForTarget(Borrowed<Node> target, bool recursive) {
  _router->thread.require("EventDispatcher::pauseEventListenersForTarget");
  forEachOwnNode(*_router, target.get(), recursive,
                 [this](const Node& node) { _router->listeners.pause(node, CancelReason::ListenerPaused); });
  _router->settle();
}

void EventDispatcher::resumeEventListenersForTarget(Borrowed<Node> target, bool recursive) {
  _router->thread.require("EventDispatcher::resumeEventListenersForTarget");
  forEachOwnNode(*_router, target.get(), recursive, detail::ListenerRegistry::resume);
}

void EventDispatcher::setPriority(Borrowed<EventListener> listener, int fixedPriority) {
  constexpr const char* kCall = "EventDispatcher::setPriority";
  _router->thread.require(kCall);
  if (!listener) refuse(kCall, "the listener is null.");
  checkPriority(kCall, fixedPriority);
  Registration* registration = _router->findRegistration(listener.get());
  if (registration != nullptr && registration->node == nullptr) {
    detail::ListenerRegistry::setPriority(*registration, fixedPriority);
  }
}

bool EventDispatcher::hasEventListener(NameRef listenerId) const {
  _router->thread.require("EventDispatcher::hasEventListener");
  const std::string id(listenerId.text());  // The text may belong to a listener that is about to be freed.
  removeAbandoned(*_router);
  return _router->listeners.channels.hasListeners(id);
}

void EventDispatcher::setEnabled(bool enabled) {
  _router->thread.require("EventDispatcher::setEnabled");
  _router->setEnabled(enabled);
  _router->settle();
}

bool EventDispatcher::isEnabled() const {
  _router->thread.require("EventDispatcher::isEnabled");
  return _router->isEnabled();
}

void EventDispatcher::dispatchEvent(Event* event) {
  constexpr const char* kCall = "EventDispatcher::dispatchEvent";
  if (!_router->thread.isCurrent()) {
    throw std::logic_error(std::string(kCall) +
                           " was called off the dispatch thread. Post input to a Producer, use "
                           "dispatchCustomEvent, or call it inside Bus::invoke.");
  }
  if (event == nullptr) refuse(kCall, "the event is null.");
  if (!isOfItsClass(*event))
    refuse(kCall, "the event must derive from its type's class, such as EventCustom.");
  if (event->getType() == Event::Type::TOUCH &&
      std::ranges::count(static_cast<EventTouch*>(event)->getTouches(), nullptr) > 0) {
    refuse(kCall, "a touch is null.");
  }
  _router->dispatch(*event, detail::Origin::Caller);
}

PostResult EventDispatcher::dispatchCustom(const detail::ThisThread& thread, const detail::InternedName& name,
                                           const detail::PayloadType* type, void* object) {
  return dispatchOrQueue(*_router, thread, &name, type, object);
}

PostResult EventDispatcher::dispatchCustom(const detail::ThisThread& thread, std::string_view name,
                                           const detail::PayloadType* type, void* object) {
  return dispatchOrQueue(*_router, thread, name, type, object);
}

void EventDispatcher::cancelAllTouches() {
  _router->thread.require("EventDispatcher::cancelAllTouches");
  _router->touches.audiences.cutAll(CancelReason::Requested);
  _router->stack.requestCancels();
  _router->settle();
}

void EventDispatcher::setFocus(Borrowed<Node> node) {
  constexpr const char* kCall = "EventDispatcher::setFocus";
  _router->thread.require(kCall);
  if (node) adopt(kCall, *_router, *node.get());
  _router->focus.moveTo(node.get());
}

Node* EventDispatcher::getFocus() const {
  _router->thread.require("EventDispatcher::getFocus");
  return _router->focus.get();
}

void EventDispatcher::addObserver(RoutingObserver& observer) {
  constexpr const char* kCall = "EventDispatcher::addObserver";
  _router->thread.require(kCall);
  auto& home = Access::home(observer);
  if (home && home->get() != nullptr) refuse(kCall, "the observer is attached already.");
  _router->addObserver(observer);
  home = _router->handle;
}

void EventDispatcher::removeObserver(RoutingObserver& observer) {
  _router->thread.require("EventDispatcher::removeObserver");
  if (Access::home(observer) != _router->handle) return;
  _router->stack.observers.remove(observer);
  Access::home(observer).reset();
}

Dump EventDispatcher::dump() const {
  _router->thread.require("EventDispatcher::dump");
  removeAbandoned(*_router);
  return detail::takeSnapshot(*_router);
}

const View& EventDispatcher::getView() const { return _router->view; }

bool EventDispatcher::isDispatchThread() const { return _router->thread.isCurrent(); }

void EventDispatcher::bindToThisThread() {
  if (_router->bus.holdsDispatchThread()) {
    throw std::logic_error(
        "EventDispatcher::bindToThisThread was called while the bus is started or dispatching. Call "
        "Bus::stop "
        "first, or use Bus::invoke.");
  }
  _router->thread.take();
}

}  // namespace inputbus
