// A café's ordering kiosk in an SDL window. It prints what is pressed, and what comes of it.
//
//   bazel run //examples/kiosk [-- --socket PATH]

#include <inputbus/bus/service/server.h>
#include <inputbus/input/sdl/sdl_adapter.h>
#include <inputbus/inputbus.h>

#include <chrono>
#include <iostream>
#include <optional>
#include <string_view>
#include <thread>

#include "examples/kiosk/order_screen.h"

using namespace inputbus;
using namespace std::chrono_literals;

namespace {

constexpr int kFrameMs = 16;

// The worker. It touches no node: it posts, and the screen's listeners run on the main thread.
void brew(std::stop_token stop, Bus& bus) {
  Producer machine = bus.makeProducer("coffee machine");
  for (int percent = 0; percent <= 100 && !stop.stop_requested(); percent += 2) {
    machine.post("progress", percent, stop);
    std::this_thread::sleep_for(40ms);
  }
  if (!stop.stop_requested()) machine.post("served", stop);
}

void printEvents(EventDispatcher& dispatcher) {
  for (const char* name : {"pressed", "scrolled", "basket", "progress", "served"}) {
    dispatcher.addCustomEventListener(name, [](EventCustom* event) {
      std::cout << event->getEventName();
      if (const auto* text = event->getPayload<std::string>()) std::cout << ' ' << *text;
      if (const auto* number = event->getPayload<int>()) std::cout << ' ' << *number;
      std::cout << std::endl;
    });
  }
}

// Waits up to a frame for SDL's events, and hands them over. Returns false once the user has quit.
bool handOverEvents(SdlAdapter& adapter, bool& needsDrawing) {
  SDL_Event event;
  for (int got = SDL_WaitEventTimeout(&event, kFrameMs); got != 0; got = SDL_PollEvent(&event)) {
    if (event.type == SDL_QUIT) return false;
    needsDrawing = needsDrawing || event.type == SDL_WINDOWEVENT;
    adapter.handleEvent(event);
  }
  return true;
}

void run(const char* socketPath) {
  Director& director = *Director::getInstance();
  EventDispatcher& dispatcher = *director.getEventDispatcher();
  director.setDesignResolutionSize(kiosk::kScreenSize.width, kiosk::kScreenSize.height,
                                   ResolutionPolicy::SHOW_ALL);
  kiosk::Canvas canvas("Corner Café", kiosk::kScreenSize, director.getView());

  Bus bus(dispatcher);
  SdlAdapter adapter(bus, canvas.getWindow(), {.input = {.mouseAsFinger = true}});
  std::jthread worker;
  const auto screen =
      std::make_shared<kiosk::OrderScreen>([&] { worker = std::jthread(brew, std::ref(bus)); });
  const auto scene = Scene::create();
  scene->addChild(screen);
  director.runWithScene(scene);
  printEvents(dispatcher);

  // Only an event changes the picture, so an idle kiosk draws nothing.
  bool needsDrawing = true;
  std::uint64_t eventsDrawn = 0;
  director.setDrawHook([&] {
    const std::uint64_t events = bus.getStats().dispatched;
    if (!std::exchange(needsDrawing, false) && events == eventsDrawn) return;
    eventsDrawn = events;
    canvas.clear(kiosk::kBackground);
    screen->draw(canvas);
    canvas.present();
  });
  director.mainLoop();

  std::optional<Server> server;
  if (socketPath != nullptr) server.emplace(bus, dispatcher, ServerOptions{.socketPath = socketPath});
  std::cout << "ready" << std::endl;

  // The bus is never started: each frame pumps it, so listeners run on the thread that draws.
  while (handOverEvents(adapter, needsDrawing)) director.mainLoop();

  server.reset();
  bus.stop();
  director.setDrawHook(nullptr);
  director.reset();
}

}  // namespace

int main(int argc, char** argv) {
  const bool hasSocket = argc == 3 && std::string_view(argv[1]) == "--socket";
  if (argc != 1 && !hasSocket) {
    std::cerr << "usage: kiosk [--socket PATH]\n";
    return 2;
  }
  try {
    run(hasSocket ? argv[2] : nullptr);
  } catch (const std::exception& error) {
    std::cerr << "kiosk: " << error.what() << '\n';
    return 1;
  }
}
