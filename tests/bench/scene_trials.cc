// How the dispatcher's costs grow with the scene.

#include <malloc.h>

#include <algorithm>
#include <random>

#include "inputbus/inputbus.h"
#include "tests/bench/suite.h"

namespace inputbus::bench {
namespace {

// A scene of sibling nodes with a touch listener each. Only the last to be offered a touch claims it.
class TouchScene {
 public:
  explicit TouchScene(int nodes) {
    const auto scene = Scene::create();
    _director.runWithScene(scene);
    for (int index = 0; index < nodes; ++index) {
      const auto listener = EventListenerTouchOneByOne::create();
      listener->onTouchBegan = [this, index](Touch*, Event*) { return ++offers, index == 0; };
      listener->onTouchMoved = [this](Touch*, Event*) { ++moves; };
      this->nodes.push_back(Node::create());
      scene->addChild(this->nodes.back());
      _director.getEventDispatcher()->addEventListenerWithSceneGraphPriority(listener, this->nodes.back());
    }
    _event.setTouches({&_touch});
  }

  void touch(EventTouch::EventCode phase) {
    _touch.setTouchInfo(0, 10, 10);
    _event.setEventCode(phase);
    _director.getEventDispatcher()->dispatchEvent(&_event);
  }

  void tap() {
    touch(EventTouch::EventCode::BEGAN);
    touch(EventTouch::EventCode::ENDED);
  }

  std::size_t offers = 0;
  std::size_t moves = 0;
  std::vector<std::shared_ptr<Node>> nodes;

 private:
  Director _director;
  Touch _touch;
  EventTouch _event;
};

double moveAmong(int listeners) {
  constexpr std::size_t kMoves = 200'000;
  TouchScene scene(listeners);
  scene.touch(EventTouch::EventCode::BEGAN);
  const double cost = nanosecondsEach(kMoves, [&] {
    for (std::size_t count = 0; count < kMoves; ++count) scene.touch(EventTouch::EventCode::MOVED);
  });
  expect(scene.moves == kMoves, "moves were lost");
  return cost;
}

double tapAmongTenThousand(bool changesZ) {
  constexpr std::size_t kTaps = 100;
  constexpr int kNodes = 10'000;
  TouchScene scene(kNodes);
  scene.tap();
  std::minstd_rand random(1);
  const double cost = nanosecondsEach(kTaps, [&] {
    for (std::size_t count = 0; count < kTaps; ++count) {
      const int z = static_cast<int>(count + 1) * (count % 2 == 0 ? 1 : -1);
      if (changesZ) scene.nodes[random() % kNodes]->setLocalZOrder(z);
      scene.tap();
    }
  });
  expect(scene.offers == (kTaps + 1) * kNodes, "a node was not offered the tap");
  return cost;
}

// The total time to add so many listeners, or to remove them oldest first, and for the dispatch that follows.
double changeListeners(int count, bool timesRemoval, bool inCallback) {
  malloc_trim(0);  // Otherwise only the larger size pays for fresh pages, and the smaller reuses them.
  EventDispatcher dispatcher;
  int calls = 0;
  std::vector<std::shared_ptr<EventListener>> listeners(count);
  for (auto& listener : listeners)
    listener = EventListenerCustom::create("many", [&](EventCustom*) { ++calls; });

  std::function<void()> change;
  dispatcher.addCustomEventListener("change", [&](EventCustom*) { change(); });
  const auto run = [&] {
    if (inCallback) {
      dispatcher.dispatchCustomEvent("change");
    } else {
      change();
    }
    dispatcher.dispatchCustomEvent("many");
  };
  change = [&] {
    for (const auto& listener : listeners) dispatcher.addEventListenerWithFixedPriority(listener, 1);
  };
  const double adding = nanosecondsEach(1, run);
  change = [&] {
    for (const auto& listener : listeners) dispatcher.removeEventListener(listener);
  };
  const double removing = nanosecondsEach(1, run);
  expect(calls == count, "listeners were not added, or not removed");
  return timesRemoval ? removing : adding;
}

}  // namespace

void addSceneTrials() {
  addTrial("move/10000", [] { return moveAmong(10'000); });
  addTrial("move/10", [] { return moveAmong(10); });
  addComparison({"move/10000", "move/10", Comparison::CostsAtMost, 1.2});

  addTrial("tap/after-z-change", [] { return tapAmongTenThousand(true); });
  addTrial("tap/alone", [] { return tapAmongTenThousand(false); });
  addComparison({"tap/after-z-change", "tap/alone", Comparison::CostsAtMost, 1.5});

  for (const bool removes : {false, true}) {
    for (const bool inCallback : {false, true}) {
      const std::string prefix =
          std::string(removes ? "remove" : "add") + (inCallback ? "-in-callback/" : "/");
      addTrial(prefix + "100000", [=] { return changeListeners(100'000, removes, inCallback); });
      addTrial(prefix + "10000", [=] { return changeListeners(10'000, removes, inCallback); });
      addComparison({prefix + "100000", prefix + "10000", Comparison::CostsAtMost,
                     removes ? std::nullopt : std::optional(15.0)});
    }
  }
}

}  // namespace inputbus::bench
