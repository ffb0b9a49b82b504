#include "tests/core/stage.h"

#include <stdexcept>

namespace inputbus {

Stage::Stage() { director.runWithScene(scene); }

std::shared_ptr<Node> Stage::addNode(const std::string& name, int localZ, Node* parent) {
  auto node = Node::create();
  (parent != nullptr ? parent : scene.get())->addChild(node, localZ, name);
  return node;
}

std::shared_ptr<Node> Stage::addBox(const std::string& name, Rect area) {
  auto node = addNode(name);
  node->setPosition(area.origin);
  node->setContentSize(area.size);
  return node;
}

std::shared_ptr<Camera> Stage::addCamera(int depth, CameraFlag flag) {
  auto camera = Camera::create();
  camera->setDepth(depth);
  camera->setCameraFlag(flag);
  scene->addChild(camera);
  return camera;
}

std::shared_ptr<EventListenerCustom> Stage::custom(const std::string& name, const std::string& eventName) {
  auto listener =
      EventListenerCustom::create(eventName, [this, name](EventCustom* event) { note(name, event); });
  listener->setName(name);
  return listener;
}

std::shared_ptr<EventListenerTouchOneByOne> Stage::oneByOne(const std::string& name, Claims claims) {
  const auto noter = [&](const char* letter) {
    return [this, prefix = name + letter](Touch* touch, Event* event) {
      note(prefix + std::to_string(touch->getID()), event);
    };
  };
  auto listener = EventListenerTouchOneByOne::create();
  listener->setName(name);
  listener->setSwallowTouches(claims == Claims::AndSwallows);
  listener->onTouchBegan = [began = noter(":b"), claims](Touch* touch, Event* event) {
    began(touch, event);
    return claims != Claims::Nothing;
  };
  listener->onTouchMoved = noter(":m");
  listener->onTouchEnded = noter(":e");
  listener->onTouchCancelled = noter(":c");
  return listener;
}

std::shared_ptr<EventListenerTouchAllAtOnce> Stage::allAtOnce(const std::string& name) {
  const auto noter = [&](const char* letter) {
    return [this, prefix = name + letter](const std::vector<Touch*>& touches, Event* event) {
      std::string entry = prefix;
      for (const Touch* touch : touches) entry += std::to_string(touch->getID());
      note(entry, event);
    };
  };
  auto listener = EventListenerTouchAllAtOnce::create();
  listener->setName(name);
  listener->onTouchesBegan = noter(":B");
  listener->onTouchesMoved = noter(":M");
  listener->onTouchesEnded = noter(":E");
  listener->onTouchesCancelled = noter(":C");
  return listener;
}

std::shared_ptr<EventListenerKeyboard> Stage::keyboard(const std::string& name) {
  const auto noter = [&](const char* what) {
    return [this, entry = name + what](KeyCode, Event* event) { note(entry, event); };
  };
  auto listener = EventListenerKeyboard::create();
  listener->setName(name);
  listener->onKeyPressed = noter(":down");
  listener->onKeyRepeated = noter(":repeat");
  listener->onKeyReleased = noter(":up");
  return listener;
}

std::shared_ptr<EventListenerMouse> Stage::mouse(const std::string& name) {
  const auto noter = [&](const char* what) {
    return [this, entry = name + what](EventMouse* event) { note(entry, event); };
  };
  auto listener = EventListenerMouse::create();
  listener->setName(name);
  listener->onMouseDown = noter(":down");
  listener->onMouseUp = noter(":up");
  listener->onMouseMove = noter(":move");
  return listener;
}

void Stage::when(const std::string& entry, Action action) { _actions.emplace(entry, std::move(action)); }

void Stage::fail(Event* /*event*/) { throw std::domain_error("a listener's fault"); }

std::string Stage::fire(const std::string& eventName) {
  dispatcher->dispatchCustomEvent(eventName);
  return heard();
}

std::string Stage::touch(Phase phase, const std::vector<int>& ids) {
  const Vec2 inView = director.convertToUI(pointer);
  std::vector<Touch> fingers(ids.size());
  std::vector<Touch*> touches;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    fingers[i].setTouchInfo(ids[i], inView.x, inView.y);
    touches.push_back(&fingers[i]);
  }
  EventTouch event;
  event.setEventCode(phase);
  event.setTouches(touches);
  dispatcher->dispatchEvent(&event);
  return heard();
}

std::string Stage::key(bool pressed) {
  EventKeyboard event(KeyCode::A, pressed);
  dispatcher->dispatchEvent(&event);
  return heard();
}

std::string Stage::moveMouse() {
  const Vec2 inView = director.convertToUI(pointer);
  EventMouse event(EventMouse::MouseEventType::MOUSE_MOVE);
  event.setPathInView(inView, inView, inView);
  dispatcher->dispatchEvent(&event);
  return heard();
}

std::string Stage::heard() { return _runningActions > 0 ? "" : std::exchange(_log, ""); }

void Stage::note(const std::string& entry, Event* event) {
  _log += (_log.empty() ? "" : " ") + entry;
  if (event != nullptr && event->isSynthetic()) _log += "/" + std::string(toString(event->getCancelReason()));

  const auto due = _actions.lower_bound(entry);
  if (due == _actions.end() || due->first != entry) return;
  const Action action = std::move(_actions.extract(due).mapped());
  ++_runningActions;
  try {
    action(event);
  } catch (...) {
    --_runningActions;
    throw;
  }
  --_runningActions;
}

}  // namespace inputbus
