// Rules 20 to 24, hit testing and hand-over.

#include <stdexcept>

#include "tests/core/stage.h"

namespace inputbus {
namespace {

using Touches = Stage;

TEST_F(Touches, Rule20OneByOneTouchByTouchThenTheRestAllAtOnce) {
  add(allAtOnce("all"), -9);
  add(oneByOne("A", Claims::Nothing), 1);
  const auto b = add(oneByOne("B"), 2);
  when("B:b1", [&](Event*) { b->setSwallowTouches(true); });
  when("B:b0", [&](Event*) { b->setSwallowTouches(false); });
  EXPECT_EQ(touch(Phase::BEGAN, {2, 1, 0}), "A:b2 B:b2 A:b1 B:b1 A:b0 B:b0 all:B20");
  b->setSwallowTouches(true);
  EXPECT_EQ(touch(Phase::BEGAN, {3}), "A:b3 B:b3");
}

TEST_F(Touches, Rule21ASwallowerEndsTheWalkEvenIfItRemovesItself) {
  add(oneByOne("shares"), 1);
  const auto popup = add(oneByOne("popup", Claims::AndSwallows), 2);
  add(oneByOne("behind"), 3);
  when("popup:b0", [&](Event*) { dispatcher->removeEventListener(popup); });
  EXPECT_EQ(touch(Phase::BEGAN), "shares:b0 popup:b0");
  EXPECT_EQ(touch(Phase::ENDED), "shares:e0");
}

TEST_F(Touches, Rule22AStopEndsTheWholeEventButTheStoppersClaimHolds) {
  add(oneByOne("A"), 1);
  add(oneByOne("B"), 2);
  add(allAtOnce("all"), 1);
  when("A:b0", stop);
  EXPECT_EQ(touch(Phase::BEGAN, {0, 1}), "A:b0");
  EXPECT_EQ(touch(Phase::ENDED, {0, 1}), "A:e0");
}

TEST_F(Touches, Rule23TheAudienceIsFixedAsATouchBegins) {
  const auto a = add(oneByOne("A"), 1);
  add(oneByOne("B"), 2);
  add(oneByOne("no", Claims::Nothing), 3);
  const auto x = add(allAtOnce("X"), 1);
  add(allAtOnce("Y"), 2);
  touch(Phase::BEGAN);
  add(oneByOne("late"), -1);
  add(allAtOnce("late"), -1);
  dispatcher->setPriority(a, 9);
  dispatcher->setPriority(x, 9);
  EXPECT_EQ(touch(Phase::MOVED, {5, 0}), "A:m0 B:m0 Y:M0 X:M0");
  EXPECT_EQ(touch(Phase::CANCELLED), "A:c0 B:c0 Y:C0 X:C0");
  EXPECT_EQ(touch(Phase::MOVED), "");
}

class Rule24 : public Stage {
 protected:
  Rule24() { EXPECT_EQ(touch(Phase::BEGAN), "A:b0 B:b0 all:B0"); }

  std::shared_ptr<Node> node = addNode("node");
  std::shared_ptr<EventListenerTouchOneByOne> a = add(oneByOne("A"), -1);
  std::shared_ptr<EventListenerTouchOneByOne> b = add(oneByOne("B"), node);
  std::shared_ptr<EventListenerTouchAllAtOnce> all = add(allAtOnce("all"), node);
};

TEST_F(Rule24, Paused) {
  dispatcher->pauseEventListenersForTarget(node);
  EXPECT_EQ(heard(), "B:c0/listener_paused all:C0/listener_paused");
  dispatcher->resumeEventListenersForTarget(node);
  EXPECT_EQ(touch(Phase::MOVED), "A:m0");
  EXPECT_EQ(touch(Phase::ENDED), "A:e0");
}

TEST_F(Rule24, Disabled) {
  b->setEnabled(false);
  EXPECT_EQ(heard(), "B:c0/listener_disabled");
  b->setEnabled(true);
  EXPECT_EQ(touch(Phase::ENDED), "A:e0 all:E0");
}

TEST_F(Rule24, LeavesTheScene) {
  std::exchange(node, nullptr)->removeFromParent();
  EXPECT_EQ(heard(), "B:c0/left_scene all:C0/left_scene");
  EXPECT_EQ(touch(Phase::ENDED), "A:e0");
}

TEST_F(Rule24, SceneReplaced) {
  director.replaceScene(Scene::create());
  EXPECT_EQ(heard(), "B:c0/left_scene all:C0/left_scene");
}

TEST_F(Rule24, DispatcherDisabled) {
  dispatcher->setEnabled(false);
  EXPECT_EQ(heard(), "A:c0/dispatcher_disabled B:c0/dispatcher_disabled all:C0/dispatcher_disabled");
  dispatcher->setEnabled(true);
  EXPECT_EQ(touch(Phase::ENDED), "");
}

TEST_F(Rule24, AnEarlierListenerStopsTheEnd) {
  when("A:m0", stop);
  EXPECT_EQ(touch(Phase::MOVED), "A:m0");
  when("A:e0", stop);
  EXPECT_EQ(touch(Phase::ENDED), "A:e0 B:c0/stopped all:C0/stopped");
}

TEST_F(Rule24, AnEarlierListenerTurnsSwallowingOn) {
  a->setSwallowTouches(true);
  EXPECT_EQ(touch(Phase::MOVED), "A:m0");
  EXPECT_EQ(touch(Phase::ENDED), "A:e0 B:c0/swallowed all:C0/swallowed");
}

TEST_F(Rule24, AnEarlierListenerThrowsFromTheEnd) {
  when("A:e0", fail);
  EXPECT_THROW(touch(Phase::ENDED), std::domain_error);
  EXPECT_EQ(heard(), "A:e0 B:c0/listener_threw all:C0/listener_threw");
}

TEST_F(Rule24, TheSameIdBeginsAgain) {
  const std::string restart = "A:c0/restarted B:c0/restarted all:C0/restarted A:b0 B:b0 all:B0";
  EXPECT_EQ(touch(Phase::BEGAN), restart);
  add(custom("C"), 1);
  when("C", [&](Event*) { touch(Phase::BEGAN); });
  EXPECT_EQ(fire(), "C " + restart);
  EXPECT_EQ(touch(Phase::ENDED), "A:e0 B:e0 all:E0");
}

TEST_F(Rule24, TheSameIdBeginsAgainInsideItsOwnCancel) {
  const std::string began = "A:b0 B:b0 all:B0";
  const std::string restart = "A:c0/restarted B:c0/restarted all:C0/restarted " + began;
  when("A:c0", [&](Event*) { touch(Phase::BEGAN); });
  EXPECT_EQ(touch(Phase::BEGAN), restart + " " + restart);
}

TEST_F(Rule24, CancelAllTouches) {
  touch(Phase::BEGAN, {1});
  dispatcher->cancelAllTouches();
  EXPECT_EQ(heard(), "A:c0/requested B:c0/requested A:c1/requested B:c1/requested all:C01/requested");
  EXPECT_EQ(touch(Phase::ENDED, {0, 1}), "");
}

TEST_F(Rule24, GoingToTheBackground) {
  EXPECT_EQ(fire(EVENT_COME_TO_BACKGROUND), "A:c0/background B:c0/background all:C0/background");
}

TEST_F(Rule24, InsideADispatchTheCancelComesLastEvenAfterAResume) {
  when("A:m0", [&](Event*) {
    b->setEnabled(false);
    b->setEnabled(true);
  });
  EXPECT_EQ(touch(Phase::MOVED), "A:m0 all:M0 B:c0/listener_disabled");
}

TEST_F(Rule24, AListenerThatDisablesItselfAsItClaims) {
  when("A:b1", [&](Event*) { a->setEnabled(false); });
  EXPECT_EQ(touch(Phase::BEGAN, {1}), "A:b1 B:b1 all:B1 A:c0/listener_disabled A:c1/listener_disabled");
}

TEST_F(Rule24, NoListenerCanKeepACancelFromAnother) {
  when("A:c0", stop);
  when("B:c0", fail);
  a->setSwallowTouches(true);
  EXPECT_THROW(dispatcher->cancelAllTouches(), std::domain_error);
  EXPECT_EQ(heard(), "A:c0/requested B:c0/requested all:C0/requested");
}

TEST_F(Rule24, ARemovedListenerHearsNoEndEvenIfAddedAgain) {
  dispatcher->removeEventListener(a);
  add(a, -1);
  EXPECT_EQ(touch(Phase::ENDED), "B:e0 all:E0");
}

TEST_F(Rule24, ACancelCarriesTheLastLocation) {
  pointer = {30, 40};
  touch(Phase::MOVED);
  Vec2 location;
  b->onTouchCancelled = [&](Touch* cancelled, Event*) { location = cancelled->getLocation(); };
  b->setEnabled(false);
  EXPECT_EQ(location, Vec2(30, 40));
}

class HitTest : public Stage {
 protected:
  HitTest() {
    add(oneByOne("T"), box)->setHitTestEnabled(true);
    add(mouse("M"), box)->setHitTestEnabled(true);
  }

  bool hits(Vec2 location) {
    pointer = location;
    const bool isTouched = !touch(Phase::BEGAN).empty();
    touch(Phase::ENDED);
    EXPECT_EQ(moveMouse(), isTouched ? "M:move" : "");
    return isTouched;
  }

  std::shared_ptr<Node> box = addBox("box", {100, 100, 50, 20});
};

TEST_F(HitTest, OnlyWhatFallsInside) {
  EXPECT_TRUE(hits({149, 119}));
  EXPECT_FALSE(hits({151, 119}));
  EXPECT_FALSE(hits({149, 99}));
}

TEST_F(HitTest, ThroughTheNodesTransform) {
  box->setRotation(90);
  EXPECT_FALSE(hits({149, 119}));
  EXPECT_TRUE(hits({119, 51}));
  scene->setPosition(500, 0);
  EXPECT_TRUE(hits({619, 51}));
  box->setScale(0);
  EXPECT_FALSE(hits({600, 100}));
}

TEST_F(HitTest, ThroughEachCamerasTransform) {
  const auto camera = addCamera(1, CameraFlag::DEFAULT);
  camera->setPosition(100, 100);
  camera->setScale(0.5);
  EXPECT_TRUE(hits({99, 39}));
  EXPECT_FALSE(hits({101, 39}));
  EXPECT_TRUE(hits({149, 119}));  // Through the default camera.
}

TEST_F(HitTest, OnlyWhileTheNodeAndItsAncestorsAreVisible) {
  box->setVisible(false);
  EXPECT_FALSE(hits({110, 110}));
  box->setVisible(true);
  scene->setVisible(false);
  EXPECT_FALSE(hits({110, 110}));
}

TEST_F(HitTest, AClaimedTouchMayLeaveTheNode) {
  add(allAtOnce("all"), box)->setHitTestEnabled(true);
  EXPECT_EQ(touch(Phase::BEGAN, {1}), "");
  pointer = {110, 110};
  EXPECT_EQ(touch(Phase::BEGAN, {0}), "T:b0 all:B0");
  pointer = {0, 0};
  EXPECT_EQ(touch(Phase::ENDED, {0, 1}), "T:e0 all:E0");
}

TEST_F(Touches, MaxTouchesKeepsASecondFingerOff) {
  const auto button = add(oneByOne("button", Claims::AndSwallows), 1);
  button->setMaxTouches(1);
  add(allAtOnce("pinch"), 1)->setMaxTouches(2);
  EXPECT_EQ(touch(Phase::BEGAN, {0, 1, 2, 3}), "button:b0 pinch:B12");
  EXPECT_EQ(touch(Phase::ENDED), "button:e0");
  EXPECT_EQ(touch(Phase::BEGAN, {4}), "button:b4");
  EXPECT_THROW(button->setMaxTouches(-1), std::invalid_argument);
}

TEST_F(Touches, AClaimerTakesATouchAndTheOthersLetGo) {
  add(oneByOne("button"), 1);
  const auto list = add(oneByOne("list"), 2);
  const auto stranger = add(oneByOne("stranger", Claims::Nothing), 3);
  add(allAtOnce("all"), 1);
  touch(Phase::BEGAN, {0, 1});
  when("list:m0", [&](Event* event) {
    const Touch* moved = static_cast<EventTouch*>(event)->getTouches().at(0);
    EXPECT_FALSE(stranger->takeTouch(moved));
    EXPECT_TRUE(list->takeTouch(moved));
  });
  EXPECT_EQ(touch(Phase::MOVED), "button:m0 list:m0 button:c0/handed_over all:C0/handed_over");
  EXPECT_EQ(touch(Phase::ENDED, {0, 1}), "list:e0 button:e1 list:e1 all:E1");
}

}  // namespace
}  // namespace inputbus
