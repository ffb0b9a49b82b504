// A plug-in with a copy of the library of its own. plug_in_host.cc loads it.

#include <inputbus/bus/json/payload_converters.h>
#include <inputbus/inputbus.h>

#include <iostream>
#include <nlohmann/json.hpp>

using namespace inputbus;

namespace {

void checkScene(Director& director) {
  const auto child = Node::create();
  director.getRunningScene()->addChild(child);
  const auto listener = EventListenerTouchOneByOne::create();
  listener->setSwallowTouches(true);
  listener->onTouchBegan = [](Touch*, Event*) {
    std::cout << "the later child is on top: 1\n";
    std::cout << "the same camera: " << (Camera::getVisitingCamera() != nullptr) << '\n';
    return true;
  };
  director.getEventDispatcher()->addEventListenerWithSceneGraphPriority(listener, child);
}

void useOwnBus() {
  EventDispatcher dispatcher;
  Bus bus(dispatcher);
  const auto subscription =
      dispatcher.subscribe<int>("ping", [](int number) { std::cout << "its own bus " << number << '\n'; });
  bus.post("ping", 3);
  bus.pump();
}

}  // namespace

extern "C" [[gnu::visibility("default")]] void onDispatchThread(Director& director, Bus& bus,
                                                                const EventName& (*hostsPing)()) {
  const EventName ping("ping");
  director.getEventDispatcher()->dispatchCustomEvent(ping, 1);
  std::cout << "the same name: " << (ping == hostsPing()) << '\n';
  std::cout << "the same director: " << (Director::getInstance() == &director) << '\n';
  std::cout << "the same dispatch thread: " << director.getEventDispatcher()->isDispatchThread() << '\n';
  checkScene(director);
  Producer producer = bus.makeProducer("plug-in");
  postJson(producer, "price", 7);
}

extern "C" [[gnu::visibility("default")]] void onWorker(EventDispatcher& dispatcher, Bus& bus) {
  dispatcher.dispatchCustomEvent("data", &bus);
  useOwnBus();
  bus.post("ping", 2);
}
