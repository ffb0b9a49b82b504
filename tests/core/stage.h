#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "inputbus/core/core.h"

namespace inputbus {

// A director with a running scene, and listeners that write down what they hear.
//
// An entry is the listener's name, then for input a colon and what it heard: b, m, e or c and the touch ID
// (capitals for all-at-once), or down, repeat, up or move. A synthetic event adds a slash and its reason.
class Stage : public testing::Test {
 protected:
  using Phase = EventTouch::EventCode;
  using Action = std::function<void(Event*)>;
  enum class Claims { Nothing, AndShares, AndSwallows };

  Stage();

  // A named node under the scene, or under `parent`.
  std::shared_ptr<Node> addNode(const std::string& name, int localZ = 0, Node* parent = nullptr);

  // One whose content is the given part of the screen, with Y up.
  std::shared_ptr<Node> addBox(const std::string& name, Rect area);

  std::shared_ptr<Camera> addCamera(int depth, CameraFlag flag);

  std::shared_ptr<EventListenerCustom> custom(const std::string& name, const std::string& eventName = "ping");
  std::shared_ptr<EventListenerTouchOneByOne> oneByOne(const std::string& name,
                                                       Claims claims = Claims::AndShares);
  std::shared_ptr<EventListenerTouchAllAtOnce> allAtOnce(const std::string& name);
  std::shared_ptr<EventListenerKeyboard> keyboard(const std::string& name);
  std::shared_ptr<EventListenerMouse> mouse(const std::string& name);

  template <class Listener>
  std::shared_ptr<Listener> add(std::shared_ptr<Listener> listener, int priority) {
    dispatcher->addEventListenerWithFixedPriority(listener, priority);
    return listener;
  }

  template <class Listener>
  std::shared_ptr<Listener> add(std::shared_ptr<Listener> listener, Borrowed<Node> node) {
    dispatcher->addEventListenerWithSceneGraphPriority(listener, node);
    return listener;
  }

  // Runs once, inside the callback that next writes `entry`.
  void when(const std::string& entry, Action action);
  static void stop(Event* event) { event->stopPropagation(); }
  static void fail(Event* event);

  // Each dispatches, and returns heard(). Each touch is a new object, and lies at `pointer`.
  std::string fire(const std::string& eventName = "ping");
  std::string touch(Phase phase, const std::vector<int>& ids = {0});
  std::string key(bool pressed);
  std::string moveMouse();

  // The entries since the last call, with spaces between. Inside an action it leaves them, and returns
  // nothing.
  std::string heard();

  void note(const std::string& entry, Event* event = nullptr);

  Vec2 pointer{10, 10};  // With Y up.
  Director director;
  EventDispatcher* dispatcher = director.getEventDispatcher();
  std::shared_ptr<Scene> scene = Scene::create();

 private:
  std::string _log;
  std::multimap<std::string, Action> _actions;
  int _runningActions = 0;
};

}  // namespace inputbus
