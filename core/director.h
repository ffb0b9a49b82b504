#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "inputbus/core/event_dispatcher.h"
#include "inputbus/core/events/life_cycle.h"
#include "inputbus/core/scene/scene.h"
#include "inputbus/core/scene/view.h"
#include "inputbus/core/touch_dispatcher.h"

namespace inputbus {

// Holds a dispatcher, its view and a stack of scenes, and runs frames. A process may have several.
//
// getInstance, getEventDispatcher and getTouchDispatcher work from any thread. The rest is for the dispatch
// thread, and whatever changes something throws std::logic_error on any other.
class Director {
 public:
  static constexpr const char* EVENT_BEFORE_UPDATE = "director_before_update";
  static constexpr const char* EVENT_AFTER_UPDATE = "director_after_update";
  static constexpr const char* EVENT_BEFORE_DRAW = "director_before_draw";
  static constexpr const char* EVENT_AFTER_VISIT = "director_after_visit";
  static constexpr const char* EVENT_AFTER_DRAW = "director_after_draw";
  static constexpr const char* EVENT_BEFORE_SET_NEXT_SCENE = "director_before_set_next_scene";
  static constexpr const char* EVENT_AFTER_SET_NEXT_SCENE = "director_after_set_next_scene";
  static constexpr const char* EVENT_PROJECTION_CHANGED = "director_projection_changed";
  static constexpr const char* EVENT_RESET = "director_reset";

  // Only kept and announced: the library draws nothing.
  enum class Projection { _2D, _3D, CUSTOM, DEFAULT = _3D };

  // The default director. The first call makes it, and it is never destroyed.
  static Director* getInstance();
  static Director* sharedDirector() { return getInstance(); }

  Director();
  Director(const Director&) = delete;
  Director& operator=(const Director&) = delete;

  // Lets go of its scenes. Calls no listener and no onExit.
  ~Director();

  EventDispatcher* getEventDispatcher() { return &_eventDispatcher; }
  TouchDispatcher* getTouchDispatcher() { return &_touchDispatcher; }

  // The running scene changes at once, or, inside a dispatch, as the outermost one ends. These throw
  // std::invalid_argument for null, and for a scene that has a parent or runs in another director.
  void runWithScene(std::shared_ptr<Scene> scene);
  void replaceScene(std::shared_ptr<Scene> scene);
  void pushScene(std::shared_ptr<Scene> scene);

  // Popping the last scene leaves none running. With none to pop it throws std::logic_error.
  void popScene();
  void popToRootScene();

  Scene* getRunningScene() const { return _runningScene.get(); }

  // One frame: pumps the bus if there is one and it is not started, then raises before_update, calls the
  // update hook, raises after_update and before_draw, calls the draw hook, and raises after_visit and
  // after_draw. Throws std::logic_error inside a callback.
  void mainLoop(float deltaSeconds = 0, std::optional<std::chrono::nanoseconds> pumpBudget = std::nullopt);
  void setUpdateHook(std::function<void(float deltaSeconds)> hook);
  void setDrawHook(std::function<void()> hook);
  float getDeltaTime() const { return _deltaTime; }

  void setProjection(Projection projection);
  Projection getProjection() const { return _projection; }

  // Cancels touches, releases keys, raises EVENT_RESET, removes all listeners, drops every scene and discards
  // the queued custom events. The life-cycle events and their listeners stay, as do the view, the hooks and
  // the bus.
  void reset();

  // Both throw std::invalid_argument unless the size is positive and finite.
  void setFrameSize(float width, float height);
  void setDesignResolutionSize(float width, float height, ResolutionPolicy policy);

  const View& getView() const;
  Size getFrameSize() const { return getView().getFrameSize(); }
  Size getWinSize() const { return getView().getDesignResolutionSize(); }
  Size getVisibleSize() const { return getView().getVisibleRect().size; }
  Vec2 getVisibleOrigin() const { return getView().getVisibleRect().origin; }

  // Between a point in view and one with Y up.
  Vec2 convertToGL(const Vec2& point) const { return {point.x, getWinSize().height - point.y}; }
  Vec2 convertToUI(const Vec2& point) const { return convertToGL(point); }

 private:
  void checkScene(Scene* scene, const char* call) const;
  void showTopSceneSoon();
  void showTopScene();
  void popScenesTo(std::size_t count);

  EventDispatcher _eventDispatcher;
  TouchDispatcher _touchDispatcher{_eventDispatcher};
  std::vector<std::shared_ptr<Scene>>
      _sceneStack;  // As asked for. The running scene catches up with its top.
  std::shared_ptr<Scene> _runningScene;
  bool _isSwitchingScenes = false;
  // Shared, so that a hook may replace itself.
  std::shared_ptr<std::function<void(float)>> _updateHook;
  std::shared_ptr<std::function<void()>> _drawHook;
  float _deltaTime = 0;
  Projection _projection = Projection::DEFAULT;
};

}  // namespace inputbus
