// An outside program that needs no optional part.
#include <inputbus/inputbus.h>

#include <cstdio>

int main() {
  inputbus::Director director;
  inputbus::Bus bus(*director.getEventDispatcher());
  director.getEventDispatcher()->addCustomEventListener(
      "score", [](inputbus::EventCustom* event) { std::printf("score %d\n", *event->getPayload<int>()); });
  bus.start();
  bus.post("score", 10);
  bus.stop();
}
