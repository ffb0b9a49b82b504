#include "inputbus/core/listeners/event_listener.h"

#include <stdexcept>
#include <utility>

#include "core/routing/router.h"
#include "inputbus/core/listeners/event_listener_input.h"
#include "inputbus/core/listeners/event_listener_touch.h"

namespace inputbus {
namespace {

using detail::Registration;

int checkedMaxTouches(int count) {
  if (count < 0) throw std::invalid_argument("setMaxTouches: the count is negative. Use 0 for no limit.");
  return count;
}

bool handOver(const EventListener& taker, const Touch* touch) {
  const Registration* registration = detail::Access::links(taker).registration;
  if (registration == nullptr || touch == nullptr) return false;
  detail::Router& router = *registration->router;
  const bool isTaken = router.touches.handOver(*registration, touch->getID());
  router.settle();
  return isTaken;
}

}  // namespace

void EventListener::requireDispatchThread(const char* call) const {
  if (isRegistered()) _links.registration->router->thread.require(call);
}

void EventListener::setEnabled(bool enabled) {
  requireDispatchThread("EventListener::setEnabled");
  _isEnabled = enabled;
  if (!isRegistered()) return;
  detail::Router& router = *_links.registration->router;
  router.listeners.setEnabled(*_links.registration, enabled, CancelReason::ListenerDisabled);
  router.settle();
}

bool EventListener::isPaused() const {
  return isRegistered() && _links.registration->has(Registration::kPaused);
}

int EventListener::getFixedPriority() const { return isRegistered() ? _links.registration->priority : 0; }

Node* EventListener::getAssociatedNode() const {
  return isRegistered() ? _links.registration->node : nullptr;
}

void EventListener::setHitTestEnabled(bool enabled) {
  requireDispatchThread("EventListener::setHitTestEnabled");
  _isHitTestEnabled = enabled;
}

void EventListener::setName(std::string name) {
  requireDispatchThread("EventListener::setName");
  const std::scoped_lock lock(detail::labelMutex());
  _name = std::move(name);
}

std::string EventListener::getLabel() const {
  return detail::labelOf(*this, getAssociatedNode(), _links.number);
}

std::shared_ptr<EventListenerTouchOneByOne> EventListenerTouchOneByOne::create() {
  return std::make_shared<EventListenerTouchOneByOne>();
}

void EventListenerTouchOneByOne::setSwallowTouches(bool swallow) {
  requireDispatchThread("EventListenerTouchOneByOne::setSwallowTouches");
  _swallowsTouches = swallow;
}

void EventListenerTouchOneByOne::setMaxTouches(int count) {
  requireDispatchThread("EventListenerTouchOneByOne::setMaxTouches");
  _maxTouches = checkedMaxTouches(count);
}

bool EventListenerTouchOneByOne::takeTouch(const Touch* touch) {
  requireDispatchThread("EventListenerTouchOneByOne::takeTouch");
  return handOver(*this, touch);
}

std::shared_ptr<EventListenerTouchAllAtOnce> EventListenerTouchAllAtOnce::create() {
  return std::make_shared<EventListenerTouchAllAtOnce>();
}

void EventListenerTouchAllAtOnce::setMaxTouches(int count) {
  requireDispatchThread("EventListenerTouchAllAtOnce::setMaxTouches");
  _maxTouches = checkedMaxTouches(count);
}

bool EventListenerTouchAllAtOnce::takeTouch(const Touch* touch) {
  requireDispatchThread("EventListenerTouchAllAtOnce::takeTouch");
  return handOver(*this, touch);
}

std::shared_ptr<EventListenerCustom> EventListenerCustom::create(NameRef name,
                                                                 detail::CustomCallback callback) {
  return std::make_shared<EventListenerCustom>(name, std::move(callback));
}

std::shared_ptr<EventListenerKeyboard> EventListenerKeyboard::create() {
  return std::make_shared<EventListenerKeyboard>();
}

std::shared_ptr<EventListenerMouse> EventListenerMouse::create() {
  return std::make_shared<EventListenerMouse>();
}

std::shared_ptr<EventListenerAcceleration> EventListenerAcceleration::create(
    ccAccelerationCallback callback) {
  return std::make_shared<EventListenerAcceleration>(std::move(callback));
}

std::shared_ptr<EventListenerFocus> EventListenerFocus::create() {
  return std::make_shared<EventListenerFocus>();
}

std::shared_ptr<EventListenerController> EventListenerController::create() {
  return std::make_shared<EventListenerController>();
}

std::shared_ptr<EventListenerDevice> EventListenerDevice::create() {
  return std::make_shared<EventListenerDevice>();
}

}  // namespace inputbus
