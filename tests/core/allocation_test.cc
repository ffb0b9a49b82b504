// A steady stream of events allocates nothing in the dispatcher.

#include <gtest/gtest.h>

#include <array>
#include <cstdlib>
#include <new>

#include "core/dispatch_port.h"
#include "inputbus/core/core.h"

namespace {
int allocations = 0;
}

// Out of line, or the compiler takes these for a mismatched pair.
[[gnu::noinline]] void* operator new(std::size_t size) {
  ++allocations;
  if (void* memory = std::malloc(size == 0 ? 1 : size)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace inputbus {
namespace {

class SteadyStream : public testing::Test {
 protected:
  SteadyStream() {
    director.runWithScene(Scene::create());
    director.getRunningScene()->addChild(Camera::create());
    for (auto& node : nodes) {
      director.getRunningScene()->addChild(node = Node::create());
      const auto oneByOne = EventListenerTouchOneByOne::create();
      oneByOne->onTouchBegan = [this](Touch*, Event*) { return ++calls > 0; };
      const auto allAtOnce = EventListenerTouchAllAtOnce::create();
      allAtOnce->onTouchesMoved = [this](const std::vector<Touch*>&, Event*) { ++calls; };
      const auto keys = EventListenerKeyboard::create();
      keys->onKeyPressed = [this](KeyCode, Event*) { ++calls; };
      const auto mouse = EventListenerMouse::create();
      mouse->onMouseDown = [this](EventMouse*) { ++calls; };
      const auto custom = EventListenerCustom::create(kLongName, [this](EventCustom*) { ++calls; });
      for (const auto& listener :
           std::array<std::shared_ptr<EventListener>, 5>{oneByOne, allAtOnce, keys, mouse, custom}) {
        dispatcher->addEventListenerWithSceneGraphPriority(listener, node);
      }
    }
  }

  template <class Round>
  void expectNoAllocation(Round round) {
    for (int i = 0; i < 20; ++i) round();
    calls = 0;
    const int before = allocations;
    for (int i = 0; i < 100; ++i) round();
    EXPECT_EQ(allocations, before);
    EXPECT_GT(before, 0);
    EXPECT_GE(calls, 100);
  }

  static constexpr const char* kLongName = "a name that is too long for a small string";
  int calls = 0;
  Director director;
  EventDispatcher* dispatcher = director.getEventDispatcher();
  detail::DispatchPort port{*dispatcher};
  const Device device{1, "device"};
  std::array<std::shared_ptr<Node>, 5> nodes;
};

TEST_F(SteadyStream, TenFingerGesturesCancelsAndReordering) {
  std::array<Touch, 10> fingers;
  std::vector<Touch*> touches;
  for (int id = 0; id < 10; ++id) touches.emplace_back(&fingers.at(id))->setTouchInfo(id, 1, 1);
  EventTouch event;
  event.setTouches(touches);
  event.setOrigin(&device, {});
  int round = 0;
  expectNoAllocation([&] {
    ++round;
    nodes.at(round % 5)->setLocalZOrder(round % 3);
    for (const auto phase :
         {EventTouch::EventCode::BEGAN, EventTouch::EventCode::MOVED, EventTouch::EventCode::ENDED}) {
      event.setEventCode(phase);
      port.dispatchFromProducer(event);
      if (phase == EventTouch::EventCode::MOVED && round % 2 == 0) dispatcher->cancelAllTouches();
    }
  });
}

TEST_F(SteadyStream, KeysAndButtons) {
  expectNoAllocation([&] {
    for (const bool isDown : {true, false}) {
      EventKeyboard key(KeyCode::A, isDown);
      EventMouse button(isDown ? EventMouse::MouseEventType::MOUSE_DOWN
                               : EventMouse::MouseEventType::MOUSE_UP);
      for (Event* event : std::array<Event*, 2>{&key, &button}) {
        event->setOrigin(&device, {});
        port.dispatchFromProducer(*event);
      }
    }
  });
}

TEST_F(SteadyStream, CustomEventsAndFrames) {
  const EventName name(kLongName);
  const auto subscription = dispatcher->subscribe<int>(name, [this](int count) { calls += count; });
  expectNoAllocation([&] {
    dispatcher->dispatchCustomEvent(name, 1);
    dispatcher->dispatchCustomEvent(kLongName, &calls);
    dispatcher->dispatchCustomEvent("a long name that no listener has asked for");
    director.mainLoop(0);
  });
}

}  // namespace
}  // namespace inputbus
