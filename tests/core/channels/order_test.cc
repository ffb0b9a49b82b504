// Who hears first, and what a callback may change: rules 1 to 13.

#include <stdexcept>

#include "tests/core/stage.h"

namespace inputbus {
namespace {

using Order = Stage;

TEST_F(Order, Rule1NegativeThenSceneThenPositive) {
  add(custom("two"), 2);
  dispatcher->addCustomEventListener("ping", [&](EventCustom*) { note("default"); });
  add(custom("one"), 1);
  add(custom("node"), scene);
  add(custom("minusOne"), -1);
  add(custom("minusNine"), -9);
  add(custom("other", "pong"), 1);
  EXPECT_EQ(fire(), "minusNine minusOne node default one two");
}

TEST_F(Order, Rule2EqualsGoByRegistrationEvenAfterSetPriority) {
  const auto a = add(custom("A"), 5);
  add(custom("B"), 3);
  add(custom("C"), scene);
  add(custom("D"), scene);
  EXPECT_EQ(fire(), "C D B A");
  dispatcher->setPriority(a, 3);
  EXPECT_EQ(fire(), "C D A B");
  dispatcher->setPriority(a, -3);
  EXPECT_EQ(fire(), "A C D B");
}

TEST_F(Order, Rule3TheSceneHearsInReverseDrawingOrder) {
  const auto parent = addNode("parent");
  add(custom("parent"), parent);
  add(custom("above"), addNode("above", 1, parent.get()));
  add(custom("level"), addNode("level", 0, parent.get()));
  add(custom("below"), addNode("below", -1, parent.get()));
  add(custom("later"), addNode("later"));
  EXPECT_EQ(fire(), "later above level parent below");
}

TEST_F(Order, Rule3WhatRenewsAnArrival) {
  const auto a = addNode("A");
  const auto b = addNode("B");
  add(custom("A"), a);
  add(custom("B"), b);
  a->setLocalZOrder(0);
  EXPECT_EQ(fire(), "B A");
  scene->reorderChild(a, 0);
  EXPECT_EQ(fire(), "A B");
  b->setLocalZOrder(1);
  b->setLocalZOrder(0);
  EXPECT_EQ(fire(), "B A");
  a->removeFromParent();
  scene->addChild(a);
  EXPECT_EQ(fire(), "A B");
}

TEST_F(Order, Rule3ANodeOutsideTheSceneComesLast) {
  const auto outside = Node::create();
  outside->setGlobalZOrder(9);
  add(custom("outside"), outside);
  add(custom("inside"), addNode("inside", -5));
  add(custom("fixed"), 1);
  dispatcher->resumeEventListenersForTarget(outside);
  EXPECT_EQ(fire(), "inside outside fixed");
}

TEST_F(Order, Rule4GlobalZOutranksAndIsNotInherited) {
  const auto back = addNode("back");
  add(custom("back"), back);
  add(custom("child"), addNode("child", 0, back.get()));
  add(custom("front"), addNode("front", 1));
  EXPECT_EQ(fire(), "front child back");
  back->setGlobalZOrder(0.5);
  EXPECT_EQ(fire(), "back front child");
}

TEST_F(Order, Rule5TouchAndMouseGoCameraByCamera) {
  const auto deep = addCamera(1, CameraFlag::USER1);
  addCamera(0, CameraFlag::USER2);
  for (const auto& [name, mask] : {std::pair{"deep", 2}, {"later", 4}, {"default", 1}, {"unseen", 8}}) {
    const auto node = addNode(name);
    node->setCameraMask(mask);
    add(mouse(name), node);
    add(keyboard(name), node);
  }
  EXPECT_EQ(moveMouse(), "deep:move later:move default:move");
  EXPECT_EQ(key(true), "unseen:down default:down later:down deep:down");
  deep->setDepth(-1);
  EXPECT_EQ(moveMouse(), "later:move default:move deep:move");
  deep->setVisible(false);
  EXPECT_EQ(moveMouse(), "later:move default:move");
}

TEST_F(Order, Rule5ANodeThatTwoCamerasSeeIsAskedUntilItClaims) {
  addCamera(1, CameraFlag::DEFAULT);
  add(oneByOne("no", Claims::Nothing), scene);
  add(oneByOne("yes"), scene);
  add(allAtOnce("all"), scene);
  add(mouse("mouse"), scene);
  EXPECT_EQ(touch(Phase::BEGAN), "no:b0 yes:b0 no:b0 all:B0");
  EXPECT_EQ(touch(Phase::ENDED), "yes:e0 all:E0");
  EXPECT_EQ(moveMouse(), "mouse:move");
}

TEST_F(Order, Rule5TheVisitingCameraHoldsThroughNestedDispatches) {
  const auto camera = addCamera(1, CameraFlag::USER1);
  const auto node = addNode("node");
  node->setCameraMask(2);
  add(oneByOne("T"), node);
  add(mouse("M"), scene);
  add(custom("C"), 1);
  std::vector<Camera*> seen;
  const auto look = [&](Event*) { seen.push_back(Camera::getVisitingCamera()); };
  when("C", look);
  when("M:move", look);
  when("T:m0", look);
  when("T:b0", [&](Event* event) {
    fire();
    moveMouse();
    look(event);
  });
  touch(Phase::BEGAN);
  touch(Phase::MOVED);
  EXPECT_EQ(seen, (std::vector{camera.get(), scene->getDefaultCamera(), camera.get(), camera.get()}));
  EXPECT_EQ(Camera::getVisitingCamera(), nullptr);
}

TEST_F(Order, Rule6VisibilityPositionAndSizePlayNoPart) {
  const auto node = addBox("far", {900, 900, 1, 1});
  node->setVisible(false);
  add(oneByOne("A"), node);
  EXPECT_EQ(touch(Phase::BEGAN), "A:b0");
}

TEST_F(Order, Rule7AWalkKeepsItsOrderAndTheNextShowsTheChange) {
  const auto c = addNode("C");
  add(custom("C"), c);
  add(custom("B"), addNode("B"));
  add(custom("A"), addNode("A"));
  when("A", [&](Event*) {
    c->setLocalZOrder(1);
    fire();
    note("|");
  });
  EXPECT_EQ(fire(), "A C A B | B C");
}

TEST_F(Order, Rule7ATouchFixesTheOrderOfBothChannels) {
  add(oneByOne("one"), 1);
  const auto a = add(allAtOnce("A"), 1);
  add(allAtOnce("B"), 2);
  when("one:b0", [&](Event*) { dispatcher->setPriority(a, 3); });
  EXPECT_EQ(touch(Phase::BEGAN), "one:b0 A:B0 B:B0");
  when("one:m0", [&](Event*) { dispatcher->setPriority(a, 1); });
  EXPECT_EQ(touch(Phase::MOVED), "one:m0 B:M0 A:M0");
  EXPECT_EQ(touch(Phase::ENDED), "one:e0 A:E0 B:E0");
}

using InCallback = Stage;

TEST_F(InCallback, Rule8AnAddWaitsForTheOutermostDispatch) {
  add(custom("A"), 1);
  when("A", [&](Event*) {
    EXPECT_TRUE(add(custom("B"), 2)->isRegistered());
    add(custom("other", "pong"), 1);
    fire("ping");
    fire("pong");
  });
  EXPECT_EQ(fire(), "A A");
  EXPECT_EQ(fire(), "A B");
  EXPECT_EQ(fire("pong"), "other");
}

TEST_F(InCallback, Rule8AHeldListenerCanBeChanged) {
  add(custom("A"), 1);
  const auto outside = Node::create();
  when("A", [&](Event*) {
    dispatcher->removeEventListener(add(custom("removed"), 2));
    dispatcher->setPriority(add(custom("moved"), 2), -1);
    add(custom("paused"), scene);
    dispatcher->pauseEventListenersForTarget(scene);
    add(custom("resumed"), outside);
    dispatcher->resumeEventListenersForTarget(outside);
  });
  fire();
  EXPECT_EQ(fire(), "moved resumed A");
}

TEST_F(InCallback, Rule9EveryRemovalSilencesAtOnceAndFreesLater) {
  const std::vector<std::function<void(EventListener*)>> removals = {
      [&](EventListener* listener) { dispatcher->removeEventListener(listener); },
      [&](EventListener*) { dispatcher->removeCustomEventListeners("ping"); },
      [&](EventListener*) { dispatcher->removeEventListenersForType(EventListener::Type::CUSTOM); },
      [&](EventListener*) { dispatcher->removeEventListenersForTarget(scene, true); },
      [&](EventListener*) { dispatcher->removeAllEventListeners(); },
      [&](EventListener* listener) { listener->getAssociatedNode()->removeFromParent(); }};
  for (const auto& remove : removals) {
    dispatcher->removeAllEventListeners();
    add(custom("A"), -1);
    const std::weak_ptr<EventListener> b = add(custom("B"), addNode("B"));
    when("A", [&](Event*) {
      remove(b.lock().get());
      EXPECT_FALSE(b.expired());
    });
    EXPECT_EQ(fire(), "A");
    EXPECT_TRUE(b.expired());
  }
}

TEST_F(InCallback, Rule9AReAddedListenerIsHeldAndGoesToTheBack) {
  add(custom("A"), 1);
  const auto b = add(custom("B"), 1);
  add(custom("C"), 1);
  when("A", [&](Event*) {
    dispatcher->removeEventListener(b);
    add(b, 1);
  });
  EXPECT_EQ(fire(), "A C");
  EXPECT_EQ(fire(), "A C B");
}

TEST_F(InCallback, Rule10EligibilityIsTestedAtEachTurn) {
  add(mouse("A"), -1);
  const auto b = add(mouse("B"), scene);
  const auto c = add(mouse("C"), scene);
  c->setEnabled(false);
  when("A:move", [&](Event*) {
    b->setEnabled(false);
    c->setEnabled(true);
  });
  EXPECT_EQ(moveMouse(), "A:move C:move");
}

TEST_F(InCallback, Rule11NestingIsDepthFirstAndEndsAt256) {
  add(custom("A"), 1);
  add(custom("B"), 2);
  add(custom("inner", "pong"), 1);
  when("A", [&](Event*) { fire("pong"); });
  EXPECT_EQ(fire(), "A inner B");

  int depth = 0;
  dispatcher->addCustomEventListener("again", [&](EventCustom*) {
    ++depth;
    dispatcher->dispatchCustomEvent("again");
  });
  EXPECT_THROW(fire("again"), std::runtime_error);
  EXPECT_EQ(depth, 256);
  add(custom("C"), 3);
  EXPECT_EQ(fire(), "A B C");
}

TEST_F(InCallback, Rule12AStopEndsOnlyItsOwnEvent) {
  add(custom("A"), 1);
  add(custom("B"), 2);
  when("A", [&](Event*) { fire(); });
  when("A", stop);
  EXPECT_EQ(fire(), "A A B");

  EventCustom event("ping");
  when("A", stop);
  dispatcher->dispatchEvent(&event);
  EXPECT_TRUE(event.isStopped());
  dispatcher->dispatchEvent(&event);
  EXPECT_EQ(heard(), "A A B");
}

TEST_F(InCallback, Rule12PassingOnTheSameObjectLeavesTheOuterWalkAlone) {
  add(custom("A"), scene);
  add(custom("B"), 1);
  when("A", [&](Event* event) {
    when("B", stop);
    dispatcher->dispatchEvent(event);
    EXPECT_EQ(event->getCurrentTarget(), scene.get());
    EXPECT_FALSE(event->isStopped());
  });
  EXPECT_EQ(fire(), "A A B B");
}

TEST_F(InCallback, Rule13AnExceptionReachesTheCallerWithTheHeldChangesApplied) {
  const auto a = add(custom("A"), 1);
  add(custom("B"), 2);
  fire();
  when("A", [&](Event* event) {
    add(custom("C"), 3);
    dispatcher->removeEventListener(a);
    fail(event);
  });
  EXPECT_THROW(fire(), std::domain_error);
  EXPECT_EQ(heard(), "A");
  EXPECT_EQ(a.use_count(), 1);
  EXPECT_EQ(fire(), "B C");
}

using CocosFault = Stage;

TEST_F(CocosFault, RemovingItselfAndDispatchingAgain) {
  const auto a = add(custom("A"), -2);
  add(custom("B"), -1);
  when("A", [&](Event*) {
    dispatcher->removeEventListener(a);
    fire();
  });
  EXPECT_EQ(fire(), "A B B");
  EXPECT_EQ(fire(), "B");
}

TEST_F(CocosFault, MovingItselfAndDispatchingAgain) {
  const auto a = add(custom("A"), 1);
  add(custom("B"), 2);
  add(custom("C"), 3);
  when("A", [&](Event*) {
    dispatcher->setPriority(a, 9);
    fire();
  });
  EXPECT_EQ(fire(), "A B C A B C");
}

TEST_F(CocosFault, RemoveAddRemove) {
  add(custom("A"), 1);
  const auto b = add(custom("B"), 2);
  when("A", [&](Event*) {
    dispatcher->removeEventListener(b);
    add(b, 2);
    dispatcher->removeEventListener(b);
  });
  EXPECT_EQ(fire(), "A");
  EXPECT_EQ(fire(), "A");
  EXPECT_FALSE(b->isRegistered());
}

TEST_F(CocosFault, AddingToANodeAndDestroyingIt) {
  Node* b = addNode("B").get();
  add(custom("A"), -1);
  add(custom("old"), b);
  when("A", [&](Event*) {
    add(custom("new"), b);
    b->removeFromParent();
  });
  EXPECT_EQ(fire(), "A");
  EXPECT_EQ(fire(), "A");
}

}  // namespace
}  // namespace inputbus
