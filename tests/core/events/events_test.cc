// Rules 25 and 28, custom events, and the focus.

#include <cmath>
#include <stdexcept>

#include "tests/core/stage.h"

namespace inputbus {
namespace {

using Input = Stage;

TEST_F(Input, Rule25KeysGoToTheWholeChannelUnpairedWhenDispatchedDirectly) {
  const auto a = add(keyboard("A"), 1);
  add(keyboard("B"), 2);
  EXPECT_EQ(key(false), "A:up B:up");
  EXPECT_EQ(key(true), "A:down B:down");
  a->setEnabled(false);
  EventKeyboard repeat(KeyCode::A, true);
  repeat.setRepeat(true);
  dispatcher->dispatchEvent(&repeat);
  EXPECT_EQ(heard(), "B:repeat");
}

TEST_F(Input, Rule25EachControllerEventHasItsCallbackAndItsOwnValues) {
  using Kind = EventController::ControllerEventType;
  const auto listener = add(EventListenerController::create(), 1);
  const auto noter = [&](const char* what) {
    return [this, what](Controller*, int code, Event*) { note(what + std::to_string(code)); };
  };
  listener->onConnected = [&](Controller* controller, Event*) { note("+" + controller->getDeviceName()); };
  listener->onDisconnected = [&](Controller* controller, Event*) { note("-" + controller->getDeviceName()); };
  listener->onKeyDown = noter("down");
  listener->onKeyUp = noter("up");
  listener->onKeyRepeat = noter("repeat");
  listener->onAxisEvent = noter("axis");

  Controller pad(1, "pad");
  std::vector<EventController> events;
  events.emplace_back(Kind::CONNECTION, &pad, true);
  pad.setKeyStatus(7, {.isPressed = true});
  events.emplace_back(Kind::BUTTON_STATUS_CHANGED, &pad, 7);
  events.emplace_back(Kind::BUTTON_STATUS_CHANGED, &pad, 7).setRepeat(true);
  pad.setKeyStatus(7, {});
  events.emplace_back(Kind::BUTTON_STATUS_CHANGED, &pad, 7);
  events.emplace_back(Kind::AXIS_STATUS_CHANGED, &pad, 8);
  events.emplace_back(Kind::CONNECTION, &pad, false);
  for (auto& event : events) dispatcher->dispatchEvent(&event);
  EXPECT_EQ(heard(), "+pad down7 repeat7 up7 axis8 -pad");
}

TEST_F(Input, Rule25AnAccelerationEventHoldsItsOwnCopy) {
  double heardZ = 0;
  add(EventListenerAcceleration::create([&](Acceleration* value, Event*) { heardZ = value->z; }), 1);
  Acceleration value{.z = -1};
  EventAcceleration event(value);
  value.z = 5;
  dispatcher->dispatchEvent(&event);
  EXPECT_EQ(heardZ, -1);
}

TEST_F(Input, Rule28EachPolicyMapsPixelsToDesignUnits) {
  struct Row {
    ResolutionPolicy policy;
    Vec2 pixel;
    Vec2 inView;
    Vec2 location;
  };
  director.setFrameSize(960, 960);
  for (const Row& row : {Row{ResolutionPolicy::EXACT_FIT, {200, 200}, {100, 66.667}, {100, 253.333}},
                         Row{ResolutionPolicy::NO_BORDER, {220, 200}, {153.333, 66.667}, {153.333, 253.333}},
                         Row{ResolutionPolicy::SHOW_ALL, {200, 360}, {100, 100}, {100, 220}},
                         Row{ResolutionPolicy::SHOW_ALL, {0, 0}, {0, -80}, {0, 400}},
                         Row{ResolutionPolicy::FIXED_HEIGHT, {200, 200}, {66.667, 66.667}, {66.667, 253.333}},
                         Row{ResolutionPolicy::FIXED_WIDTH, {200, 200}, {100, 100}, {100, 380}}}) {
    director.setDesignResolutionSize(480, 320, row.policy);
    const Vec2 inView = director.getView().pixelToView(row.pixel);
    Touch finger;
    finger.setTouchInfo(0, inView.x, inView.y);
    EventTouch event;
    event.setTouches({&finger});
    dispatcher->dispatchEvent(&event);
    EXPECT_LT(finger.getLocationInView().distance(row.inView), 0.01);
    EXPECT_LT(finger.getLocation().distance(row.location), 0.01);
    EXPECT_LT(director.getView().viewToPixel(inView).distance(row.pixel), 0.01);
  }
}

TEST_F(Input, Rule28AtBeganStartPreviousAndCurrentAreEqual) {
  Touch finger;
  finger.setTouchInfo(0, 1, 1);
  finger.setTouchInfo(0, 10, 80);
  EventTouch event;
  event.setTouches({&finger});
  dispatcher->dispatchEvent(&event);
  EXPECT_EQ(finger.getStartLocation(), Vec2(10, 1000));
  EXPECT_EQ(finger.getDelta(), Vec2::ZERO);
  finger.setTouchInfo(0, 15, 90);
  EXPECT_EQ(finger.getPreviousLocation(), Vec2(10, 1000));
  EXPECT_EQ(finger.getDelta(), Vec2(5, -10));
}

TEST_F(Input, TheViewFollowsTheFrameUntilItHasADesign) {
  director.setFrameSize(960, 960);
  EXPECT_EQ(director.getWinSize(), Size(960, 960));
  director.setDesignResolutionSize(480, 320, ResolutionPolicy::NO_BORDER);
  EXPECT_EQ(director.getVisibleOrigin(), Vec2(80, 0));
  EXPECT_EQ(director.getVisibleSize(), Size(320, 320));
  EXPECT_THROW(director.setFrameSize(0, 1), std::invalid_argument);
  EXPECT_THROW(director.setDesignResolutionSize(NAN, 1, ResolutionPolicy::SHOW_ALL), std::invalid_argument);
  EXPECT_EQ(director.getWinSize(), Size(480, 320));
}

using Custom = Stage;

TEST_F(Custom, APointerIsUserDataAndAnythingElseAPayload) {
  int data = 0;
  std::unique_ptr<int> taken;
  dispatcher->addCustomEventListener("ping", [&](EventCustom* event) {
    if (event->getUserData() == &data) note("data");
    if (const auto* text = event->getPayload<std::string>()) note(*text);
    if (auto* owned = event->getPayload<std::unique_ptr<int>>()) taken = std::move(*owned);
    if (auto* number = event->getPayload<int>()) note(std::to_string(++*number));
  });
  dispatcher->dispatchCustomEvent("ping", &data);
  dispatcher->dispatchCustomEvent("ping", nullptr);
  dispatcher->dispatchCustomEvent("ping", "text");
  dispatcher->dispatchCustomEvent(EventName("ping"), data);
  dispatcher->dispatchCustomEvent("ping", std::make_unique<int>(7));
  EXPECT_EQ(heard(), "data text 1");
  EXPECT_EQ(data, 0);
  ASSERT_NE(taken, nullptr);
  EXPECT_EQ(*taken, 7);
}

TEST_F(Custom, AnEventNameFindsListenersThatComeAndGo) {
  const EventName name("ping");
  dispatcher->dispatchCustomEvent(name);
  dispatcher->removeEventListener(add(custom("A"), 1));
  add(custom("B"), 1);
  dispatcher->dispatchCustomEvent(name);
  EXPECT_EQ(heard(), "B");
}

TEST_F(Custom, NamesThatDifferInOneByteAreToldApart) {
  std::vector<std::string> names;
  for (std::size_t size = 0; size <= 40; ++size) {
    names.emplace_back(size, '\0');
    for (std::size_t at = 0; at < size; ++at) names.emplace_back(size, '\0').at(at) = 'x';
  }
  for (std::size_t i = 0; i < names.size(); ++i) add(custom(std::to_string(i), names[i]), 1);
  for (std::size_t i = 0; i < names.size(); i += 2) dispatcher->removeCustomEventListeners(names[i]);
  for (std::size_t i = 0; i < names.size(); ++i)
    EXPECT_EQ(fire(names[i]), i % 2 == 0 ? "" : std::to_string(i));
}

class Focus : public Stage {
 protected:
  Focus() {
    const auto listener = EventListenerFocus::create();
    listener->onFocusChanged = [this](Node* lost, Node* gained) {
      note(nameOf(lost) + ">" + nameOf(gained));
    };
    add(listener, 1);
  }

  static std::string nameOf(const Node* node) { return node != nullptr ? node->getName() : "none"; }
};

TEST_F(Focus, OneNodeHasIt) {
  const auto a = addNode("A");
  const auto b = addNode("B");
  a->requestFocus();
  a->requestFocus();
  dispatcher->setFocus(b);
  EXPECT_FALSE(a->isFocused());
  EXPECT_EQ(dispatcher->getFocus(), b.get());
  dispatcher->setFocus(nullptr);
  EXPECT_EQ(heard(), "none>A A>B B>none");
}

TEST_F(Focus, ItIsLostWithTheNodeWhileThatIsStillAlive) {
  Node* parent = addNode("parent").get();
  addNode("A", 0, parent)->requestFocus();
  add(custom("close"), 1);
  when("close", [&](Event*) { parent->removeFromParent(); });
  EXPECT_EQ(fire(), "none>A close A>none");
  EXPECT_EQ(dispatcher->getFocus(), nullptr);
}

TEST_F(Focus, ADestructorLeavesTheNewsForTheNextDispatch) {
  dispatcher->setFocus(Node::create());
  EXPECT_EQ(heard(), "none>");
  EXPECT_EQ(dispatcher->getFocus(), nullptr);
  EXPECT_EQ(key(true), "none>none");
}

}  // namespace
}  // namespace inputbus
