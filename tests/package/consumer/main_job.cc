// An outside program: plays the recording on its standard input while a worker posts custom events.
#include <inputbus/input/recording/player.h>
#include <inputbus/inputbus.h>

#include <cstdio>
#include <thread>

using namespace inputbus;

int main() {
  Director director;
  EventDispatcher& dispatcher = *director.getEventDispatcher();
  Bus bus(dispatcher);

  int touches = 0;
  auto listener = EventListenerTouchOneByOne::create();
  listener->onTouchBegan = [&](Touch*, Event*) { return ++touches > 0; };
  dispatcher.addEventListenerWithFixedPriority(listener, 1);
  int points = 0;
  dispatcher.addCustomEventListener("score",
                                    [&](EventCustom* event) { points += *event->getPayload<int>(); });

  bus.start();
  {
    const std::jthread device([&] { playRecording("-", bus, {.speed = PlayOptions::kMaxSpeed}); });
    const std::jthread worker([&] {
      for (int i = 1; i <= 100; ++i) bus.post("score", i);
    });
  }
  bus.stop();
  std::printf("%d touches, %d points\n", touches, points);
}
