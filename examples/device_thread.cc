// A device thread of your own: it reads a touch panel, and listeners hear it on the bus's thread.
//
// The panel stands in for one on a serial port. It sends a line for each report, "down X Y" or "up":
//
//   printf 'down 1024 2048\ndown 2048 2048\nup\n' | bazel run //examples:device_thread

#include <inputbus/inputbus.h>

#include <iostream>
#include <sstream>
#include <string>
#include <thread>

using namespace inputbus;

namespace {

// Says only where the finger is. The bus works out the phases, and scales the position to the screen.
void readPanel(Bus& bus, std::istream& port) {
  // With Merge a slow listener never holds up the reading, and no tap is lost.
  Producer panel = bus.makeProducer(
      "panel", {.overflow = Overflow::Merge, .touchArea = {0, 0, 4096, 4096}, .priority = Priority::Input});
  for (std::string line; std::getline(port, line);) {
    std::istringstream report(line);
    std::string word;
    RawTouch finger;
    if (!(report >> word)) continue;
    if (word == "up") {
      panel.post(RawTouchFrame{});
    } else if (word == "down" && report >> finger.x >> finger.y) {
      panel.post(RawTouchFrame{{&finger, 1}});
    } else {
      std::cerr << "the panel sent a report that is neither \"down X Y\" nor \"up\"\n";
      panel.cancelInput();  // It may have been the lift.
    }
  }
}  // The producer's end cancels a finger that is still down.

void print(const char* phase, const Touch* touch, const Event* event) {
  const Vec2 point = touch->getLocationInView();
  std::cout << event->getDeviceName() << ": " << phase << " at " << point.x << ", " << point.y << std::endl;
}

}  // namespace

int main() {
  Director director;
  director.setFrameSize(800, 480);

  auto listener = EventListenerTouchOneByOne::create();
  listener->onTouchBegan = [](Touch* touch, Event* event) {
    print("began", touch, event);
    return true;  // Claims the touch, and so hears the rest of it.
  };
  listener->onTouchMoved = [](Touch* touch, Event* event) { print("moved", touch, event); };
  listener->onTouchEnded = [](Touch* touch, Event* event) { print("ended", touch, event); };
  listener->onTouchCancelled = [](Touch* touch, Event* event) { print("cancelled", touch, event); };
  director.getEventDispatcher()->addEventListenerWithFixedPriority(listener, 1);

  Bus bus(*director.getEventDispatcher());
  bus.start();
  std::thread device([&] { readPanel(bus, std::cin); });
  device.join();
  bus.stop();  // Dispatches what is still queued.
}
