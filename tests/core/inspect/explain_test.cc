// Observers, routes and the dump.

#include <optional>
#include <stdexcept>

#include "tests/core/stage.h"

namespace inputbus {
namespace {

class Explain : public Stage {
 protected:
  std::string routes() { return std::exchange(_text, ""); }

 private:
  std::string _text;
  Explainer _explainer{*dispatcher, [this](const Event&, const Route& route) { _text += toString(route); }};
};

TEST_F(Explain, SaysWhoAteTheClick) {
  add(oneByOne("off"), -2)->setEnabled(false);
  add(oneByOne("asked", Claims::Nothing), -1);
  add(oneByOne("button"), addNode("button"));
  add(oneByOne("modal", Claims::AndSwallows), addNode("modal"));
  add(oneByOne("far"), addBox("far", {500, 500, 9, 9}))->setHitTestEnabled(true);
  add(oneByOne("hidden"), addBox("hidden", {0, 0, 99, 99}))->setHitTestEnabled(true);
  scene->getChildByName("hidden")->setVisible(false);
  add(oneByOne("map"), addNode("map"))->getAssociatedNode()->setCameraMask(2);
  const auto outside = Node::create();
  add(oneByOne("outside"), outside);
  add(allAtOnce("pinch"), 1);

  EXPECT_EQ(touch(Phase::BEGAN), "asked:b0 modal:b0");
  EXPECT_EQ(routes(),
            "touch began 0\n"
            "  off (touch 0): skipped, disabled\n"
            "  asked (touch 0): called\n"
            "  hidden (touch 0): skipped, hidden\n"
            "  far (touch 0): skipped, missed\n"
            "  modal (touch 0): called, claimed, swallowed\n"
            "  button (touch 0): skipped, behind swallower\n"
            "  outside (touch 0): skipped, paused\n"
            "  map (touch 0): skipped, other camera\n"
            "  pinch: skipped, behind swallower\n");
  dispatcher->cancelAllTouches();
  EXPECT_EQ(routes(), "touch cancelled 0 (requested)\n  modal (touch 0): called\n");
}

TEST_F(Explain, NestsEventsUnderTheListenerThatRaisedThem) {
  add(custom("A"), 1);
  add(custom("B"), 2);
  add(custom("C"), 3);
  when("B", [&](Event* event) {
    add(custom("new", "pong"), 1);
    fire("pong");
    fire("un\nheard");
    stop(event);
  });
  fire();
  EXPECT_EQ(routes(),
            "custom ping\n"
            "  A: called\n"
            "  B: called, stopped\n"
            "    custom pong\n"
            "      new: skipped, held\n"
            "    custom un\\x0aheard\n"
            "      (no listener)\n"
            "  C: skipped, stopped\n");
}

TEST_F(Explain, ShowsAThrowAndADrop) {
  add(keyboard("A"), 1);
  when("A:down", fail);
  EXPECT_THROW(key(true), std::domain_error);
  dispatcher->setEnabled(false);
  key(false);
  EXPECT_EQ(routes(), "key pressed\n  A: called, threw\nkey released\n  (dropped)\n");
}

TEST_F(Explain, ALabelIsTheNameElseTheNodesElseTheNumber) {
  const auto unnamed = [&] {
    return EventListenerCustom::create("ping", [&](EventCustom* event) { note("x", event); });
  };
  const auto guest = unnamed();
  guest->setGuest(true);
  add(guest, 2);
  add(unnamed(), 1);
  add(custom("named"), addNode("ignored"));
  Node* popup = addNode("popup").get();
  add(unnamed(), popup);
  when("x", [&](Event*) { popup->removeFromParent(); });

  EventCustom event("ping");
  const Route route = explain(*dispatcher, event);
  EXPECT_EQ(route.steps,
            (std::vector<RouteStep>{{"popup", 3}, {"named", 2}, {"#1", 1}, {"#1000000001", 1'000'000'001}}));
  EXPECT_EQ(toString(route), routes());
}

class DepthNoter : public RoutingObserver {
 public:
  void onEventStart(const Event&, const EventInfo& info) override {
    text += "<" + std::to_string(info.depth);
  }
  void onEventEnd(const Event&, const EventInfo& info) override { text += std::to_string(info.depth) + ">"; }

  std::string text;
};

using Observers = Stage;

TEST_F(Observers, EachHearsWholeEventsFromTheMomentItIsAdded) {
  DepthNoter early;
  DepthNoter late;
  auto doomed = std::make_unique<DepthNoter>();
  dispatcher->addObserver(*doomed);
  dispatcher->addObserver(early);
  EXPECT_THROW(dispatcher->addObserver(early), std::invalid_argument);
  add(custom("A"), 1);
  when("A", [&](Event*) {
    doomed.reset();
    dispatcher->addObserver(late);
    fire();
  });
  fire();
  dispatcher->removeObserver(early);
  fire();
  EXPECT_EQ(early.text, "<1<22>1>");
  EXPECT_EQ(late.text, "<22><11>");
}

TEST_F(Observers, OneThatThrowsDoesNotDisturbTheRouting) {
  struct Thrower : RoutingObserver {
    void onEventStart(const Event&, const EventInfo&) override { throw std::range_error("disk full"); }
  } thrower;
  dispatcher->addObserver(thrower);
  add(oneByOne("A"), 1);
  EXPECT_THROW(touch(Phase::BEGAN), std::range_error);
  EXPECT_THROW(dispatcher->cancelAllTouches(), std::range_error);
  EXPECT_EQ(heard(), "A:b0 A:c0/requested");
}

using Dumps = Stage;

TEST_F(Dumps, ListChannelsInOrderOpenTouchesAndNamedNodes) {
  add(custom("z", "zebra"), 1)->setEnabled(false);
  add(custom("a", "ant"), -3);
  dispatcher->removeEventListener(add(keyboard("gone"), 1));
  addCamera(1, CameraFlag::USER1)->setPosition(10, 0);
  const auto hud = addBox("hud", {30, 1000, 50, 20});
  hud->setCameraMask(2);
  add(oneByOne("hud"), hud);
  add(oneByOne("ok", Claims::AndSwallows), addBox("ok\x1b", {0, 0, 40, 80}))->setHitTestEnabled(true);
  touch(Phase::BEGAN, {4});

  const Dump dump = dispatcher->dump();
  EXPECT_EQ(toString(dump),
            "frame 1920x1080, design 1920x1080\n"
            "channel __cc_touch_one_by_one\n"
            "  hud: scene\n"
            "  ok: scene, swallows, hit tests\n"
            "custom ant\n"
            "  a: priority -3\n"
            "custom zebra\n"
            "  z: priority 1, disabled\n"
            "touch 4 at 10,1070\n"
            "  hud\n"
            "  ok\n"
            "node hud at 20,60, 50x20\n"
            "node ok\\x1b at 0,1000, 40x80\n");
  touch(Phase::ENDED, {4});
  EXPECT_TRUE(dispatcher->dump().touches.empty());
}

}  // namespace
}  // namespace inputbus
