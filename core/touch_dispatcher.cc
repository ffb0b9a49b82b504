#include "inputbus/core/touch_dispatcher.h"

#include <stdexcept>

#include "core/routing/engine.h"
#include "inputbus/core/event_dispatcher.h"
#include "inputbus/core/listeners/event_listener_touch.h"

namespace inputbus {
namespace {

using detail::Engine;

auto forward(TouchDelegate* delegate, void (TouchDelegate::*method)(Touch*, Event*)) {
  return [delegate, method](Touch* touch, Event* event) { (delegate->*method)(touch, event); };
}

auto forward(TouchDelegate* delegate, void (TouchDelegate::*method)(TouchSet*, Event*)) {
  return [delegate, method](const std::vector<Touch*>& touches, Event* event) {
    TouchSet set(touches);
    (delegate->*method)(&set, event);
  };
}

}  // namespace

TouchDelegate::~TouchDelegate() { unregisterTouchDelegate(); }

void TouchDelegate::unregisterTouchDelegate() {
  if (_registeredWith != nullptr) _registeredWith->forget(*this);
}

TouchDispatcher::~TouchDispatcher() {
  while (!_delegates.empty()) forget(**_delegates.begin());
}

void TouchDispatcher::addTargetedDelegate(Borrowed<TouchDelegate> delegate, int priority,
                                          bool swallowsTouches) {
  engineFor(*_dispatcher, "TouchDispatcher::addTargetedDelegate");
  const auto listener = EventListenerTouchOneByOne::create();
  listener->setSwallowTouches(swallowsTouches);
  listener->onTouchBegan = [target = delegate.get()](Touch* touch, Event* event) {
    return target->ccTouchBegan(touch, event);
  };
  listener->onTouchMoved = forward(delegate.get(), &TouchDelegate::ccTouchMoved);
  listener->onTouchEnded = forward(delegate.get(), &TouchDelegate::ccTouchEnded);
  listener->onTouchCancelled = forward(delegate.get(), &TouchDelegate::ccTouchCancelled);
  add(delegate.get(), &TouchDelegate::_targetedListener, listener, priority);
}

void TouchDispatcher::addStandardDelegate(Borrowed<TouchDelegate> delegate, int priority) {
  engineFor(*_dispatcher, "TouchDispatcher::addStandardDelegate");
  const auto listener = EventListenerTouchAllAtOnce::create();
  listener->onTouchesBegan = forward(delegate.get(), &TouchDelegate::ccTouchesBegan);
  listener->onTouchesMoved = forward(delegate.get(), &TouchDelegate::ccTouchesMoved);
  listener->onTouchesEnded = forward(delegate.get(), &TouchDelegate::ccTouchesEnded);
  listener->onTouchesCancelled = forward(delegate.get(), &TouchDelegate::ccTouchesCancelled);
  add(delegate.get(), &TouchDelegate::_standardListener, listener, priority);
}

void TouchDispatcher::add(TouchDelegate* delegate, std::weak_ptr<EventListener> TouchDelegate::*kind,
                          const std::shared_ptr<EventListener>& listener, int priority) {
  if (delegate == nullptr) throw std::invalid_argument("TouchDispatcher: the delegate is null.");
  if (delegate->_registeredWith != nullptr && delegate->_registeredWith != this) {
    throw std::invalid_argument("TouchDispatcher: the delegate is registered with another director.");
  }
  if (const auto former = (delegate->*kind).lock(); former && former->isRegistered()) {
    throw std::invalid_argument("TouchDispatcher: the delegate is registered already. Remove it first.");
  }
  // A delegate's listener has no node, so a layer lends it its name.
  if (const auto* node = dynamic_cast<const Node*>(delegate)) listener->setName(node->getName());
  listener->setEnabled(_dispatchesEvents);
  _delegates.insert(delegate);
  delegate->_registeredWith = this;
  delegate->*kind = listener;
  engineOf(*_dispatcher).listeners.add(listener, nullptr, priority).isDelegate = true;
}

void TouchDispatcher::removeDelegate(Borrowed<TouchDelegate> delegate) {
  engineFor(*_dispatcher, "TouchDispatcher::removeDelegate");
  if (_delegates.contains(delegate.get())) forget(*delegate.get());
}

void TouchDispatcher::removeAllDelegates() {
  engineFor(*_dispatcher, "TouchDispatcher::removeAllDelegates");
  for (auto next = _delegates.begin(); next != _delegates.end(); next = _delegates.begin()) forget(**next);
}

void TouchDispatcher::setPriority(int priority, Borrowed<TouchDelegate> delegate) {
  engineFor(*_dispatcher, "TouchDispatcher::setPriority");
  if (!_delegates.contains(delegate.get())) return;
  for (const auto& listener : listenersOf(*delegate.get())) {
    detail::ListenerRegistry::setPriority(*linksOf(*listener).registration, priority);
  }
}

void TouchDispatcher::setDispatchEvents(bool dispatch) {
  Engine& engine = engineFor(*_dispatcher, "TouchDispatcher::setDispatchEvents");
  _dispatchesEvents = dispatch;
  for (const TouchDelegate* delegate : _delegates) {
    for (const auto& listener : listenersOf(*delegate)) {
      engine.listeners.setEnabled(*linksOf(*listener).registration, dispatch,
                                  CancelReason::DispatcherDisabled);
    }
  }
  engine.settler.settle();
}

void TouchDispatcher::forget(TouchDelegate& delegate) {
  detail::ListenerRegistry& listeners = engineOf(*_dispatcher).listeners;
  for (const auto& listener : listenersOf(delegate)) listeners.remove(*linksOf(*listener).registration);
  delegate._registeredWith = nullptr;
  _delegates.erase(&delegate);
  listeners.freeRemoved();
}

// Those that are still registered: EventDispatcher's removals reach them too.
std::vector<std::shared_ptr<EventListener>> TouchDispatcher::listenersOf(const TouchDelegate& delegate) {
  std::vector listeners{delegate._targetedListener.lock(), delegate._standardListener.lock()};
  std::erase_if(listeners, [](const auto& listener) { return !listener || !listener->isRegistered(); });
  return listeners;
}

}  // namespace inputbus
