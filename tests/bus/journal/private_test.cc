// Private nodes and producers, as a journal, a monitor, a guest, a dump and the log see them.

#include <gtest/gtest.h>

#include "bus/json/event_json.h"
#include "tests/bus/journal/stage.h"

namespace inputbus::test {
namespace {

// A private pad with the keys "digit1" and "digit2", whose centres are at 150, 100 and 450, 100 in view. They
// raise and post what was pressed. Below it, a public button takes all other touches.
struct PinScreen : Stage {
  explicit PinScreen(bool hitTests = true) {
    director.runWithScene(scene);
    scene->addChild(pad);
    pad->setPrivate(true);
    for (const int digit : {1, 2}) addKey(digit, hitTests);
    addButton("below", 2000);
    dispatcher.addCustomEventListener("entered", [this](EventCustom* event) {
      numbers.push_back(*event->getPayload<int>());
      dispatcher.dispatchCustomEvent("digit " + std::to_string(numbers.back()));
    });
    dispatcher.addObserver(monitor);
  }

  void addKey(int digit, bool hitTests) {
    const auto key = Node::create();
    key->setName("digit" + std::to_string(digit));
    key->setContentSize({100, 100});
    key->setPosition(300.0F * static_cast<float>(digit) - 200, 930);
    pad->addChild(key);
    auto listener = EventListenerTouchOneByOne::create();
    listener->setHitTestEnabled(hitTests);
    listener->setSwallowTouches(true);
    listener->onTouchBegan = [node = key.get()](Touch* finger, Event*) {
      return node->getBoundingBox().containsPoint(finger->getLocation());
    };
    listener->onTouchEnded = [this, digit](Touch*, Event*) {
      dispatcher.dispatchCustomEvent("entered", digit);
      bus.post("entered", digit);
    };
    dispatcher.addEventListenerWithSceneGraphPriority(listener, key);
  }

  std::shared_ptr<Scene> scene = Scene::create();
  std::shared_ptr<Node> pad = Node::create();
  Producer panel = bus.makeProducer("panel");
  std::string seen;
  Monitor monitor{[this](const Event& event, const auto& /*info*/) { seen += toJson(event) + '\n'; }};
};

TEST(Private, TwoPinsGiveTheSameJournalAndTheRestStillChecks) {
  for (const bool hitTests : {true, false}) {
    const auto enter = [hitTests](const std::vector<float>& places, const std::vector<int>& heard) {
      PinScreen screen(hitTests);
      const std::string text = screen.record([&](Journal&) {
        for (const float x : places) tap(screen.panel, x, 100);
        tap(screen.panel, 900, 500);
        screen.bus.flush();
      });
      EXPECT_EQ(screen.numbers, heard);
      EXPECT_EQ(countOf(screen.seen, "\n"), 3) << screen.seen;  // The last tap, and its "pressed".
      EXPECT_EQ(countOf(text, "digit"), 0);
      EXPECT_EQ(PinScreen(hitTests).check(text), "2 match");
      return untimed(text);
    };
    // The last of the second lands between the keys.
    EXPECT_EQ(enter({150, 450}, {1, 2, 1, 2}), enter({450, 450, 300}, {2, 2, 2, 2}));
  }
}

TEST(Private, AFingerKeepsItsVerdictAndOtherFingersStayWhole) {
  PinScreen screen;
  const std::string text = screen.record([&](Journal&) {
    touch(screen.panel, {{0, 900, 500}, {1, 150, 100}});
    screen.bus.flush();
    EXPECT_EQ(countOf(toString(screen.dispatcher.dump()), "at 150,100"), 0);
    screen.pad->setPrivate(false);
    touch(screen.panel, {{0, 901, 500}, {1, 777, 777}});
    touch(screen.panel, {});
    screen.bus.flush();
  });
  for (const std::string& watched : {untimed(text), screen.seen}) {
    EXPECT_EQ(countOf(watched, "\"y\":500"), 3);
    EXPECT_EQ(countOf(watched, "\"y\":"), 3);
    EXPECT_EQ(countOf(watched, "digit") + countOf(watched, "entered"), 0);
  }
  EXPECT_EQ(PinScreen().replay(text).played, 3);
}

TEST(Private, OtherEventsBetweenTheDigitsDoNotCountThem) {
  PinScreen screen;
  const std::string text = screen.record([&](Journal&) {
    for (int digit = 0; digit < 4; ++digit) {
      tap(screen.panel, 150, 100);
      screen.bus.post("weight", 5);
      screen.bus.flush();
    }
  });
  EXPECT_EQ(countOf(text, "weight"), 4);
  EXPECT_EQ(countOf(text, "private"), 1);
}

TEST(Private, TheCancelOfAPrivateTouchIsPrivate) {
  PinScreen screen;
  touch(screen.panel, {{0, 150, 100}});
  screen.bus.flush();
  screen.pad->removeFromParent();
  screen.bus.stop();
  EXPECT_EQ(screen.seen, "");
}

TEST(Private, APadThatIsHiddenOrGoneHidesNothing) {
  PinScreen screen;
  screen.pad->setVisible(false);
  tap(screen.panel, 150, 100);
  screen.bus.flush();
  screen.pad->setVisible(true);
  screen.pad->removeFromParent();
  tap(screen.panel, 150, 100);
  screen.bus.flush();
  EXPECT_EQ(screen.heard.size(), 4);
}

TEST(Private, ASubtreeWithNoSizeTakesTheWholeScreen) {
  PinScreen screen;
  screen.pad->removeAllChildren();
  tap(screen.panel, 900, 500);
  screen.bus.flush();
  EXPECT_EQ(screen.seen, "");
}

TEST(Private, TheMouseIsHiddenOverThePadAndUntilItsButtonIsUp) {
  PinScreen screen;
  const auto left = EventMouse::MouseButton::BUTTON_LEFT;
  for (const RawInput& input : std::vector<RawInput>{
           RawMousePosition{900, 500}, RawMousePosition{150, 100}, RawMouseButton{left, true},
           RawMouseMove{600, 0}, RawMouseMove{1, 0}, RawMouseButton{left, false}, RawMousePosition{150, 100},
           RawMouseMove{700, 0}, RawMousePosition{901, 500}}) {
    screen.panel.post(input);
  }
  screen.bus.flush();
  EXPECT_EQ(countOf(screen.seen, "\"y\":500"), 2);
  EXPECT_EQ(countOf(screen.seen, "\n"), 2);
}

TEST(Private, TheCursorDoesNotTellTheLastKeyOfAPadThatHasGone) {
  PinScreen screen;
  const auto left = EventMouse::MouseButton::BUTTON_LEFT;
  const auto play = [&](const std::vector<RawInput>& inputs) {
    for (const RawInput& input : inputs) screen.panel.post(input);
    screen.bus.flush();
    return countOf(std::exchange(screen.seen, ""), "\n");
  };
  const std::vector<RawInput> click = {RawMousePosition{150, 100}, RawMouseButton{left, true},
                                       RawMouseButton{left, false}};
  for (const bool leavesByMoving : {true, false}) {
    screen.pad->setVisible(true);
    EXPECT_EQ(play(click), 0);
    screen.pad->setVisible(false);
    EXPECT_EQ(play({RawMouseMove{2, 1}, RawScroll{0, 1}}), 0);
    EXPECT_EQ(leavesByMoving ? play({RawMouseMove{0, 400}}) : play(click), leavesByMoving ? 0 : 2);
    EXPECT_EQ(play({RawMouseMove{1, 1}}), 1);
  }
}

TEST(Private, KeysAreHiddenWhileThePadHearsThemOrHasTheFocus) {
  PinScreen screen;
  const auto isSeen = [&] {
    screen.seen.clear();
    type(screen.panel, KeyCode::RightArrow);
    screen.bus.flush();
    return !screen.seen.empty();
  };
  EXPECT_TRUE(isSeen());
  screen.pad->getChildByName("digit1")->requestFocus();
  EXPECT_EQ(countOf(screen.seen, "digit1"), 0);
  EXPECT_FALSE(isSeen());
  screen.dispatcher.setFocus(nullptr);
  EXPECT_TRUE(isSeen());
  auto keys = EventListenerKeyboard::create();
  keys->onKeyPressed = [](KeyCode, Event*) {};
  screen.dispatcher.addEventListenerWithSceneGraphPriority(keys, screen.pad);
  EXPECT_FALSE(isSeen());
}

TEST(Private, WhatAPrivateListenerRaisesForAPublicEventIsHidden) {
  PinScreen screen;
  screen.dispatcher.addEventListenerWithSceneGraphPriority(
      EventListenerCustom::create("submit",
                                  [&](EventCustom*) {
                                    screen.dispatcher.dispatchCustomEvent("entered", 1234);
                                    screen.bus.post("entered", 1234);
                                  }),
      screen.pad->getChildByName("digit1"));
  const std::string text = screen.record([&](Journal&) {
    screen.bus.post("submit");
    screen.bus.flush();
  });
  EXPECT_EQ(screen.numbers, (std::vector{1234, 1234}));
  EXPECT_EQ(countOf(screen.seen, "\n"), 1);
  EXPECT_EQ(countOf(text, "entered") + countOf(text, "digit"), 0);
}

TEST(Private, GuestsAreOfferedNothingWithOrWithoutAnObserver) {
  PinScreen screen;
  screen.dispatcher.removeObserver(screen.monitor);
  screen.dispatcher.removeObserver(*screen.ear);
  int calls = 0;
  auto fingers = EventListenerTouchOneByOne::create();
  fingers->onTouchBegan = [&](Touch*, Event*) { return ++calls, false; };
  const auto named = EventListenerCustom::create("entered", [&](EventCustom*) { ++calls; });
  for (const auto& guest : std::vector<std::shared_ptr<EventListener>>{fingers, named}) {
    guest->setGuest(true);
    screen.dispatcher.addEventListenerWithFixedPriority(guest, -1);
  }
  screen.dispatcher.dispatchCustomEvent("entered", 0);
  EXPECT_EQ(std::exchange(calls, 0), 1);
  tap(screen.panel, 150, 100);
  screen.bus.flush();
  screen.bus.flush();
  EXPECT_EQ(screen.numbers, (std::vector{0, 1, 1}));
  EXPECT_EQ(calls, 0);
}

TEST(Private, TheLogAndTheRunningListenerNameNothing) {
  PinScreen screen;
  std::optional<std::string> running;
  const Subscription mistyped = screen.dispatcher.subscribe<std::string>("digit 1", [](std::string&) {});
  screen.dispatcher
      .addCustomEventListener("digit 1",
                              [&](EventCustom*) {
                                running = screen.bus.getRunningListener();
                                throw std::runtime_error("the digit is 1");
                              })
      ->setName("digit one");
  tap(screen.panel, 150, 100);
  screen.bus.flush();
  EXPECT_EQ(running, "(private)");
  EXPECT_EQ(screen.bus.getStats().exceptions, 1);
  EXPECT_EQ(screen.log.count("threw in private"), 1);
  EXPECT_EQ(screen.log.count("passed over a private event"), 1);
  EXPECT_EQ(screen.log.count("digit"), 0);

  screen.bus.post("digit 1");
  screen.bus.flush();
  EXPECT_EQ(screen.log.count("the digit is 1"), 1);
}

TEST(Private, AProducerMayBePrivate) {
  PinScreen screen;
  screen.tapeInput();
  const std::string text = screen.record([&](Journal&) {
    Producer pinPad =
        screen.bus.makeProducer("pad", {.input = {.isPrivate = true}, .kinds = {DeviceKind::Keyboard}});
    type(pinPad, KeyCode::Enter);
    pinPad.post("entered", 4321);
    pinPad.post(RawKey{KeyCode::Digit5, true});
    screen.bus.stop();
  });
  EXPECT_EQ(screen.numbers, std::vector{4321});
  EXPECT_EQ(std::ranges::count(screen.tape, "up KEY_5 (bus_stopped)"), 1);
  EXPECT_EQ(screen.seen, "");
  EXPECT_EQ(untimed(text), "{\"type\":\"gap\",\"reason\":\"private\"}\n");
}

}  // namespace
}  // namespace inputbus::test
