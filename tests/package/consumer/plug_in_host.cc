// Loads the plug-in that its argument names, and prints what the two have in common.

#include <dlfcn.h>
#include <inputbus/bus/json/payload_converters.h>
#include <inputbus/inputbus.h>

#include <iostream>
#include <nlohmann/json.hpp>
#include <thread>

using namespace inputbus;

namespace {

struct Price {
  int cents;
};

const EventName& ping() {
  static const EventName kPing("ping");
  return kPing;
}

void addOlderChild(Director& director) {
  director.runWithScene(Scene::create());
  const auto child = Node::create();
  for (int count = 0; count < 10; ++count) director.getRunningScene()->addChild(Node::create());
  director.getRunningScene()->addChild(child);
  const auto listener = EventListenerTouchOneByOne::create();
  listener->onTouchBegan = [](Touch*, Event*) { return !(std::cout << "the older child heard it\n"); };
  director.getEventDispatcher()->addEventListenerWithSceneGraphPriority(listener, child);
}

}  // namespace

int main(int /*argc*/, char** argv) {
  Director& director = *Director::getInstance();
  EventDispatcher& dispatcher = *director.getEventDispatcher();
  Bus bus(dispatcher);
  const EventName pay("pay");
  dispatcher.addCustomEventListener(pay, [](EventCustom* event) {
    if (event->hasPayload()) std::cout << "paid\n";
  });
  dispatcher.dispatchCustomEvent(pay);
  const auto pings =
      dispatcher.subscribe<int>("ping", [](int number) { std::cout << "ping " << number << '\n'; });
  const auto prices = dispatcher.subscribe<Price>(
      "price", [](Price price) { std::cout << "converted " << price.cents << '\n'; });
  dispatcher.addCustomEventListener("data", [&](EventCustom* event) {
    std::cout << "user data: " << (event->getUserData() == &bus) << '\n';
  });
  setPayloadConverter<Price>(
      "price", [](Price price) { return price.cents; },
      [](const nlohmann::json& data) { return Price{data}; });
  addOlderChild(director);

  void* plugIn = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
  if (plugIn == nullptr) return 1;
  using OnDispatchThread = void(Director&, Bus&, const EventName& (*)());
  reinterpret_cast<OnDispatchThread*>(dlsym(plugIn, "onDispatchThread"))(director, bus, ping);
  Touch finger;
  EventTouch touch;
  touch.setTouches({&finger});
  dispatcher.dispatchEvent(&touch);
  bus.pump();

  // The thread ends, and its events are dispatched, after the plug-in has been closed.
  std::thread([&] {
    reinterpret_cast<void (*)(EventDispatcher&, Bus&)>(dlsym(plugIn, "onWorker"))(dispatcher, bus);
    bus.post("unheard");
    dlclose(plugIn);
  }).join();
  bus.pump();
  std::cout << "lanes for one thread: " << bus.getProducerStats().size() << '\n';
}
