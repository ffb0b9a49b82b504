#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "inputbus/core/routing/bus_link.h"

namespace inputbus {

class Event;
class EventDispatcher;
class View;

namespace detail {

// What a bus needs from its dispatcher. Call it on the dispatch thread unless a function says otherwise.
class BusPort {
 public:
  explicit BusPort(EventDispatcher& dispatcher) : _dispatcher(&dispatcher) {}

  // From any thread. Makes the caller the dispatch thread. Throws std::logic_error if there is a bus already.
  // No other bus of the process ever has this serial.
  void attach(BusLink& link, std::uint64_t serial);

  // From any thread, once the bus is closed. Returns when no other thread is inside the link. Calls no
  // listener, and forgets the touches and presses that producers left open. From then on dispatchCustomEvent
  // from another thread gives Closed.
  void detach() noexcept;

  // From any thread; release and acquire. The role goes to the caller, or to nobody.
  void takeDispatchThread();
  void giveUpDispatchThread();
  bool isDispatchThread() const;

  // Whether _inDispatch is above 0.
  bool isDispatching() const;

  // An outermost dispatch of a queued custom event, which passes a disabled dispatcher. The payload is
  // borrowed. Allocates and interns nothing.
  void dispatchCustom(NameRef name, PayloadRef payload);

  // The same for a run of them, inlined into the bus. core/queued_run.h defines and describes it.
  template <class Run>
  void dispatchCustomRun(Run& run);

  // An outermost dispatch of a producer's input event. Unlike dispatchEvent, it remembers who heard a press,
  // by device and key (key code with scan code; or button), so as to release it. A release or a cancel also
  // passes when the dispatcher is disabled, to whoever is still owed one. The device, its Touch objects and
  // its Controller stay valid until its last release or cancel has been dispatched.
  void dispatchFromProducer(Event& event);

  // It lives as long as the dispatcher.
  View& getView() const;

  // From any thread. The result expires when the dispatcher is destroyed.
  std::weak_ptr<const void> getLifetime() const;

  // For the watchdog, from any thread. The number of the innermost running listener, or 0: the walk stores it
  // in a relaxed atomic. The label may take a lock that the walk never takes.
  std::uint64_t getRunningListener() const;
  std::string getListenerLabel(std::uint64_t number) const;

 private:
  EventDispatcher* _dispatcher;
};

}  // namespace detail
}  // namespace inputbus
