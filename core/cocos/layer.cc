#include "inputbus/core/cocos/layer.h"

#include <stdexcept>
#include <utility>

#include "inputbus/core/director.h"

namespace inputbus {

using Phase = EventTouch::EventCode;

struct Layer::Script {
  ScriptTouchHandler handler;
  bool isMultiTouches;
  int priority;
  bool swallowsTouches;
};

std::shared_ptr<Layer> Layer::create() { return std::make_shared<Layer>(); }

Layer::Layer() { fillView(); }

TouchDispatcher* Layer::getTouchDispatcher() const {
  Director* director = directorOf(*getEventDispatcher());
  return (director != nullptr ? director : Director::getInstance())->getTouchDispatcher();
}

void Layer::setTouchEnabled(bool enabled) {
  requireDispatchThread("Layer::setTouchEnabled");
  if (std::exchange(_isTouchEnabled, enabled) == enabled) return;
  enabled ? startTouches() : stopTouches();
}

void Layer::setTouchMode(Touch::DispatchMode mode) {
  requireDispatchThread("Layer::setTouchMode");
  if (std::exchange(_touchMode, mode) != mode) restartTouches();
}

void Layer::setTouchPriority(int priority) {
  requireDispatchThread("Layer::setTouchPriority");
  if (std::exchange(_touchPriority, priority) != priority) restartTouches();
}

void Layer::setSwallowsTouches(bool swallows) {
  requireDispatchThread("Layer::setSwallowsTouches");
  if (std::exchange(_swallowsTouches, swallows) != swallows) restartTouches();
}

void Layer::registerScriptTouchHandler(ScriptTouchHandler handler, bool isMultiTouches, int priority,
                                       bool swallowsTouches) {
  requireDispatchThread("Layer::registerScriptTouchHandler");
  if (!handler) throw std::invalid_argument("Layer::registerScriptTouchHandler: the handler is empty.");
  _script =
      std::make_shared<const Script>(Script{std::move(handler), isMultiTouches, priority, swallowsTouches});
  restartTouches();
}

void Layer::unregisterScriptTouchHandler() {
  requireDispatchThread("Layer::unregisterScriptTouchHandler");
  if (const auto former = std::exchange(_script, nullptr)) restartTouches();
}

void Layer::registerWithTouchDispatcher() {
  TouchDispatcher* dispatcher = getTouchDispatcher();
  if (_script && _script->isMultiTouches) {
    dispatcher->addStandardDelegate(this, 0);
  } else if (_script) {
    dispatcher->addTargetedDelegate(this, _script->priority, _script->swallowsTouches);
  } else if (_touchMode == Touch::DispatchMode::ONE_BY_ONE) {
    dispatcher->addTargetedDelegate(this, _touchPriority, _swallowsTouches);
  } else {
    dispatcher->addStandardDelegate(this, _touchPriority);
  }
}

void Layer::onEnter() {
  Node::onEnter();
  startTouches();
}

void Layer::onExit() {
  stopTouches();
  Node::onExit();
}

void Layer::startTouches() {
  if (!_isTouchEnabled || !isRunning()) return;
  // An override of onEnter may enable touch before it calls this class's.
  if (std::exchange(_hasStartedTouches, true) && isTouchDelegateRegistered()) return;
  registerWithTouchDispatcher();
}

void Layer::stopTouches() {
  _hasStartedTouches = false;
  unregisterTouchDelegate();
}

void Layer::restartTouches() {
  if (!_isTouchEnabled || !isRunning()) return;
  stopTouches();
  startTouches();
}

bool Layer::runScript(Phase phase, std::span<Touch* const> touches) {
  const auto script = _script;  // The handler may replace itself, or destroy this layer.
  return script->handler(phase, touches);
}

bool Layer::ccTouchBegan(Touch* touch, Event* event) {
  return _script ? runScript(Phase::BEGAN, {&touch, 1}) : onTouchBegan(touch, event);
}

void Layer::ccTouchMoved(Touch* touch, Event* event) {
  _script ? void(runScript(Phase::MOVED, {&touch, 1})) : onTouchMoved(touch, event);
}

void Layer::ccTouchEnded(Touch* touch, Event* event) {
  _script ? void(runScript(Phase::ENDED, {&touch, 1})) : onTouchEnded(touch, event);
}

void Layer::ccTouchCancelled(Touch* touch, Event* event) {
  _script ? void(runScript(Phase::CANCELLED, {&touch, 1})) : onTouchCancelled(touch, event);
}

void Layer::ccTouchesBegan(TouchSet* touches, Event* event) {
  _script ? void(runScript(Phase::BEGAN, touches->getTouches()))
          : onTouchesBegan(touches->getTouches(), event);
}

void Layer::ccTouchesMoved(TouchSet* touches, Event* event) {
  _script ? void(runScript(Phase::MOVED, touches->getTouches()))
          : onTouchesMoved(touches->getTouches(), event);
}

void Layer::ccTouchesEnded(TouchSet* touches, Event* event) {
  _script ? void(runScript(Phase::ENDED, touches->getTouches()))
          : onTouchesEnded(touches->getTouches(), event);
}

void Layer::ccTouchesCancelled(TouchSet* touches, Event* event) {
  _script ? void(runScript(Phase::CANCELLED, touches->getTouches()))
          : onTouchesCancelled(touches->getTouches(), event);
}

}  // namespace inputbus
