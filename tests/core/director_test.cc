// Frames, the scene stack, and version 2's touch system (rules 29 and 30).

#include <stdexcept>

#include "tests/core/stage.h"

namespace inputbus {
namespace {

class Directing : public Stage {
 protected:
  Directing() {
    for (const std::string name :
         {Director::EVENT_BEFORE_UPDATE, Director::EVENT_AFTER_UPDATE, Director::EVENT_BEFORE_DRAW,
          Director::EVENT_AFTER_VISIT, Director::EVENT_AFTER_DRAW, Director::EVENT_BEFORE_SET_NEXT_SCENE,
          Director::EVENT_AFTER_SET_NEXT_SCENE, Director::EVENT_PROJECTION_CHANGED, Director::EVENT_RESET}) {
      add(custom(name.substr(std::string("director_").size()), name), 1);
    }
  }
};

TEST_F(Directing, AFrameRaisesItsEventsAroundTheHooks) {
  director.setUpdateHook([&](float delta) { note(delta == 0.5 ? "UPDATE" : "wrong delta"); });
  director.setDrawHook([&] {
    director.setDrawHook(nullptr);
    note("DRAW");
  });
  director.mainLoop(0.5);
  EXPECT_EQ(heard(), "before_update UPDATE after_update before_draw DRAW after_visit after_draw");
  when("before_update", [&](Event*) { director.mainLoop(0.5); });
  EXPECT_THROW(director.mainLoop(0.5), std::logic_error);
}

TEST_F(Directing, ScenesArePushedAndPopped) {
  const auto menu = Scene::create();
  add(custom("game"), scene);
  add(custom("menu"), menu);
  when("before_set_next_scene", [&](Event*) { EXPECT_EQ(director.getRunningScene(), scene.get()); });
  when("after_set_next_scene", [&](Event*) { EXPECT_EQ(director.getRunningScene(), menu.get()); });
  director.pushScene(menu);
  EXPECT_EQ(fire(), "before_set_next_scene after_set_next_scene menu");
  director.popScene();
  EXPECT_EQ(fire(), "before_set_next_scene after_set_next_scene game");

  director.pushScene(menu);
  director.pushScene(Scene::create());
  director.popToRootScene();
  EXPECT_EQ(director.getRunningScene(), scene.get());
  director.popScene();
  EXPECT_EQ(director.getRunningScene(), nullptr);
  EXPECT_THROW(director.popScene(), std::logic_error);
}

TEST_F(Directing, ASceneAskedForDuringASwitchWaitsItsTurn) {
  const auto first = Scene::create();
  const auto second = Scene::create();
  when("after_set_next_scene", [&](Event*) { director.replaceScene(second); });
  director.replaceScene(first);
  EXPECT_EQ(heard(), "before_set_next_scene after_set_next_scene before_set_next_scene after_set_next_scene");
  EXPECT_FALSE(first->isRunning());
  EXPECT_TRUE(second->isRunning());
}

TEST_F(Directing, BadScenesAreRefused) {
  EXPECT_THROW(director.replaceScene(nullptr), std::invalid_argument);
  EXPECT_THROW(Director().runWithScene(scene), std::invalid_argument);
  EXPECT_EQ(director.getRunningScene(), scene.get());
}

TEST_F(Directing, TheProjectionIsAnnounced) {
  director.setProjection(Director::Projection::_2D);
  EXPECT_EQ(heard(), "projection_changed");
  EXPECT_EQ(director.getProjection(), Director::Projection::_2D);
}

TEST_F(Directing, ResetCancelsAnnouncesAndClears) {
  add(oneByOne("A"), 1);
  add(custom("spared", EVENT_COME_TO_FOREGROUND), 1);
  touch(Phase::BEGAN);
  director.reset();
  EXPECT_EQ(heard(), "A:c0/requested reset");
  EXPECT_EQ(director.getRunningScene(), nullptr);
  EXPECT_EQ(touch(Phase::BEGAN), "");
  EXPECT_EQ(fire(EVENT_COME_TO_FOREGROUND), "spared");
}

class NotingLayer : public Layer {
 public:
  explicit NotingLayer(std::function<void(const std::string&)> note) : _note(std::move(note)) {}

  bool ccTouchBegan(Touch*, Event*) override {
    _note(":b");
    return true;
  }
  void ccTouchEnded(Touch*, Event*) override { _note(":e"); }
  void ccTouchCancelled(Touch*, Event*) override { _note(":c"); }
  void ccTouchesBegan(TouchSet* touches, Event*) override { _note(":B" + std::to_string(touches->count())); }

 private:
  std::function<void(const std::string&)> _note;
};

class Version2 : public Stage {
 protected:
  std::shared_ptr<NotingLayer> layer(const std::string& name) {
    return std::make_shared<NotingLayer>([this, name](const std::string& what) { note(name + what); });
  }

  std::string tap() {
    std::string began = touch(Phase::BEGAN);
    touch(Phase::ENDED);
    return began;
  }

  TouchDispatcher* touches = director.getTouchDispatcher();
  std::shared_ptr<NotingLayer> a = layer("A");
  std::shared_ptr<NotingLayer> b = layer("B");
};

TEST_F(Version2, Rule29ZeroFollowsTheSceneAndTheLaterOfEqualsGoesFirst) {
  add(oneByOne("one"), 1);
  touches->addTargetedDelegate(a, 0, false);
  touches->addTargetedDelegate(b, 0, false);
  add(oneByOne("scene"), scene);
  EXPECT_EQ(tap(), "scene:b0 B:b A:b one:b0");
  touches->setPriority(-1, a);
  EXPECT_EQ(tap(), "A:b scene:b0 B:b one:b0");
}

TEST_F(Version2, Rule29OneObjectMayBeBothKindsButNeitherTwice) {
  touches->addTargetedDelegate(a, 0, false);
  touches->addStandardDelegate(a, 0);
  EXPECT_THROW(touches->addStandardDelegate(a, 1), std::invalid_argument);
  EXPECT_THROW(touches->addStandardDelegate(nullptr, 1), std::invalid_argument);
  EXPECT_EQ(tap(), "A:b A:B1");
  touches->addTargetedDelegate(b, -1, true);
  EXPECT_EQ(tap(), "B:b");
  touches->removeDelegate(b);
  touches->removeDelegate(a);
  EXPECT_EQ(tap(), "");
}

TEST_F(Version2, Rule29RemovedAndAddedAgainInACallback) {
  touches->addTargetedDelegate(a, 0, false);
  touches->addTargetedDelegate(b, 1, false);
  when("A:b", [&](Event*) {
    touches->removeDelegate(b);
    touches->addTargetedDelegate(b, -5, false);
  });
  EXPECT_EQ(tap(), "A:b");
  EXPECT_EQ(tap(), "B:b A:b");
}

TEST_F(Version2, Rule29TurningDispatchOffCancels) {
  touches->addTargetedDelegate(a, 0, false);
  touch(Phase::BEGAN);
  touches->setDispatchEvents(false);
  touches->addTargetedDelegate(b, 0, false);
  EXPECT_EQ(heard(), "A:c");
  EXPECT_EQ(tap(), "");
  touches->setDispatchEvents(true);
  EXPECT_EQ(tap(), "B:b A:b");
  touches->removeAllDelegates();
  EXPECT_EQ(tap(), "");
}

TEST_F(Version2, ADelegateMayDieBeforeOrAfterItsDirector) {
  touches->addTargetedDelegate(a, 0, false);
  touches->addTargetedDelegate(b, 1, false);
  when("A:b", [&](Event*) { b.reset(); });
  EXPECT_EQ(tap(), "A:b");

  touches->removeDelegate(a);
  Director().getTouchDispatcher()->addStandardDelegate(a, 0);
  touches->addStandardDelegate(a, 0);
  EXPECT_EQ(tap(), "A:B1");
}

TEST_F(Version2, Rule30ALayerIsADelegateWhileItRunsWithTouchOn) {
  scene->addChild(b);
  a->setTouchEnabled(true);
  EXPECT_EQ(tap(), "");
  scene->addChild(a);
  EXPECT_EQ(tap(), "A:B1");
  a->removeFromParent();
  b->setTouchEnabled(true);
  EXPECT_EQ(tap(), "B:B1");
  b->setTouchMode(Touch::DispatchMode::ONE_BY_ONE);
  EXPECT_EQ(tap(), "B:b");
  b->setTouchEnabled(false);
  EXPECT_EQ(tap(), "");
}

TEST_F(Version2, Rule30AScriptHandlerChoosesHowItsLayerRegisters) {
  const auto handler = [&](Phase phase, std::span<Touch* const> fingers) {
    note((phase == Phase::BEGAN ? "began" : "later") + std::to_string(fingers.size()));
    return true;
  };
  const auto scripted = Layer::create();
  scene->addChild(scripted);
  add(oneByOne("scene"), scene);
  scripted->setTouchEnabled(true);
  scripted->registerScriptTouchHandler(handler, false, -1, true);
  EXPECT_EQ(touch(Phase::BEGAN, {0, 1}), "began1 began1");
  EXPECT_EQ(touch(Phase::ENDED, {0, 1}), "later1 later1");
  scripted->registerScriptTouchHandler(handler, true, -1, true);
  EXPECT_EQ(touch(Phase::BEGAN, {0, 1}), "scene:b0 scene:b1 began2");
  scripted->unregisterScriptTouchHandler();
  EXPECT_EQ(touch(Phase::ENDED, {0, 1}), "scene:e0 scene:e1");
}

TEST_F(Version2, ALayerFillsTheViewUntilItIsGivenASize) {
  director.setDesignResolutionSize(480, 320, ResolutionPolicy::EXACT_FIT);
  b->setContentSize({5, 5});
  scene->addChild(a);
  scene->addChild(b);
  EXPECT_EQ(a->getContentSize(), Size(480, 320));
  EXPECT_EQ(b->getContentSize(), Size(5, 5));
}

}  // namespace
}  // namespace inputbus
