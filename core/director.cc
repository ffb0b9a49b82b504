#include "inputbus/core/director.h"

#include <atomic>
#include <mutex>
#include <stdexcept>
#include <string>
#include <utility>
#include "core/routing/engine.h"
#include "core/scene/node_internals.h"

namespace inputbus {
namespace {

using detail::Engine;

// Never destroyed, so that static nodes, buses and subscriptions may die in any order.
struct DefaultDirector {
  std::once_flag isMade;
  std::atomic<Director*> director =
      nullptr;  // Stored with release once it is built, and loaded with acquire.
};

struct FrameEvents {
  EventName beforeUpdate{Director::EVENT_BEFORE_UPDATE};
  EventName afterUpdate{Director::EVENT_AFTER_UPDATE};
  EventName beforeDraw{Director::EVENT_BEFORE_DRAW};
  EventName afterVisit{Director::EVENT_AFTER_VISIT};
  EventName afterDraw{Director::EVENT_AFTER_DRAW};
};

template <class Hook>
std::shared_ptr<Hook> share(Hook hook) {
  return hook ? std::make_shared<Hook>(std::move(hook)) : nullptr;
}

Director* findDefaultDirector() {
  return detail::processWide<DefaultDirector>().director.load(std::memory_order_acquire);
}

}  // namespace

detail::SceneHost& detail::getDefaultHost() {
  return sceneHostOf(*Director::getInstance()->getEventDispatcher());
}

Size detail::getDefaultViewSize() {
  Director* director = findDefaultDirector();
  const bool mayAsk = director != nullptr && director->getEventDispatcher()->isDispatchThread();
  return mayAsk ? director->getWinSize() : View().getDesignResolutionSize();
}

Director* Director::getInstance() {
  if (Director* known = findDefaultDirector()) return known;
  auto& shared = detail::processWide<DefaultDirector>();
  std::call_once(shared.isMade,
                 [&shared] { shared.director.store(new Director, std::memory_order_release); });
  return findDefaultDirector();
}

Director::Director() { _eventDispatcher._director = this; }

Director::~Director() {
  _eventDispatcher.beginClosing();
  if (_runningScene) detail::exitSubtreeSilently(*_runningScene);
  _runningScene.reset();
  std::exchange(_sceneStack, {}).clear();
  _updateHook.reset();
  _drawHook.reset();
  _eventDispatcher.finishClosing();
}

void Director::checkScene(Scene* scene, const char* call) const {
  engineFor(_eventDispatcher, call);
  const auto refuse = [call](const char* cause) { throw std::invalid_argument(std::string(call) + cause); };
  if (scene == nullptr) refuse(": the scene is null.");
  if (scene == _runningScene.get()) return;
  if (scene->getParent() != nullptr) refuse(": the scene has a parent.");
  if (linksOf(*scene).isInScene) refuse(": the scene runs in another director.");
  detail::requireMayEnter(*scene);
}

void Director::runWithScene(std::shared_ptr<Scene> scene) {
  checkScene(scene.get(), "Director::runWithScene");
  replaceScene(std::move(scene));
}

void Director::replaceScene(std::shared_ptr<Scene> scene) {
  checkScene(scene.get(), "Director::replaceScene");
  if (_sceneStack.empty()) _sceneStack.emplace_back();
  std::swap(_sceneStack.back(), scene);
  scene.reset();
  showTopSceneSoon();
}

void Director::pushScene(std::shared_ptr<Scene> scene) {
  checkScene(scene.get(), "Director::pushScene");
  _sceneStack.push_back(std::move(scene));
  showTopSceneSoon();
}

void Director::popScene() {
  engineFor(_eventDispatcher, "Director::popScene");
  if (_sceneStack.empty()) throw std::logic_error("Director::popScene: there is no scene to pop.");
  popScenesTo(_sceneStack.size() - 1);
  showTopSceneSoon();
}

void Director::popToRootScene() {
  engineFor(_eventDispatcher, "Director::popToRootScene");
  popScenesTo(1);
  showTopSceneSoon();
}

void Director::popScenesTo(std::size_t count) {
  while (_sceneStack.size() > count) {
    const auto popped = std::move(_sceneStack.back());  // Its destructor must find the stack whole.
    _sceneStack.pop_back();
  }
}

void Director::showTopSceneSoon() {
  Engine& engine = engineOf(_eventDispatcher);
  engine.settler.defer([this] { showTopScene(); });
  engine.settler.settle();
}

// A hook or a listener may ask for another scene in the middle of a switch. That one waits its turn.
void Director::showTopScene() {
  if (std::exchange(_isSwitchingScenes, true)) return;
  detail::FirstError error;
  const auto top = [this] { return _sceneStack.empty() ? nullptr : _sceneStack.back(); };
  while (_runningScene != top()) {
    error.attempt([this] { _eventDispatcher.dispatchCustomEvent(EVENT_BEFORE_SET_NEXT_SCENE); });
    if (_runningScene) detail::exitSubtree(*_runningScene, error);
    _runningScene.reset();

    // It may have been given a parent, another director or listeners since it was asked for.
    if (top() && !error.attempt([&] { checkScene(top().get(), "Director's next scene"); })) {
      popScenesTo(_sceneStack.size() - 1);
    } else if (top()) {
      _runningScene = top();
      detail::enterSubtree(*_runningScene, &sceneHostOf(_eventDispatcher), error);
    }
    error.attempt([this] { _eventDispatcher.dispatchCustomEvent(EVENT_AFTER_SET_NEXT_SCENE); });
  }
  _isSwitchingScenes = false;
  error.rethrow();
}

void Director::mainLoop(float deltaSeconds, std::optional<std::chrono::nanoseconds> pumpBudget) {
  const Engine& engine = engineFor(_eventDispatcher, "Director::mainLoop");
  if (engine.stack.isDispatching()) {
    throw std::logic_error("Director::mainLoop was called inside a callback. Call it from the host's loop.");
  }
  static const FrameEvents kEvents;
  _deltaTime = deltaSeconds;
  if (detail::BusLink* link = engine.bus.getOnDispatchThread()) link->pumpFrame(pumpBudget);

  _eventDispatcher.dispatchCustomEvent(kEvents.beforeUpdate);
  if (const auto hook = _updateHook) (*hook)(deltaSeconds);
  _eventDispatcher.dispatchCustomEvent(kEvents.afterUpdate);
  _eventDispatcher.dispatchCustomEvent(kEvents.beforeDraw);
  if (const auto hook = _drawHook) (*hook)();
  _eventDispatcher.dispatchCustomEvent(kEvents.afterVisit);
  _eventDispatcher.dispatchCustomEvent(kEvents.afterDraw);
}

void Director::setUpdateHook(std::function<void(float deltaSeconds)> hook) {
  engineFor(_eventDispatcher, "Director::setUpdateHook");
  _updateHook = share(std::move(hook));
}

void Director::setDrawHook(std::function<void()> hook) {
  engineFor(_eventDispatcher, "Director::setDrawHook");
  _drawHook = share(std::move(hook));
}

void Director::setProjection(Projection projection) {
  engineFor(_eventDispatcher, "Director::setProjection");
  _projection = projection;
  _eventDispatcher.dispatchCustomEvent(EVENT_PROJECTION_CHANGED);
}

void Director::reset() {
  Engine& engine = engineFor(_eventDispatcher, "Director::reset");
  detail::FirstError error;
  engine.releaseAllInput(CancelReason::Requested);
  error.attempt([&] { engine.settler.settle(); });
  error.attempt([this] { _eventDispatcher.dispatchCustomEvent(EVENT_RESET); });
  _touchDispatcher.removeAllDelegates();
  _eventDispatcher.removeAllEventListeners();
  popScenesTo(0);
  error.attempt([this] { showTopSceneSoon(); });
  // Last, since a worker that an onExit joins may post until then.
  if (detail::BusLink* link = engine.bus.getOnDispatchThread()) link->discardQueuedCustomEvents();
  error.rethrow();
}

void Director::setFrameSize(float width, float height) {
  engineFor(_eventDispatcher, "Director::setFrameSize").view.setFrameSize({width, height});
}

void Director::setDesignResolutionSize(float width, float height, ResolutionPolicy policy) {
  engineFor(_eventDispatcher, "Director::setDesignResolutionSize")
      .view.setDesignResolutionSize({width, height}, policy);
}

const View& Director::getView() const { return _eventDispatcher.getView(); }

}  // namespace inputbus
