#pragma once

#include <vector>

#include "core/audiences/held_presses.h"
#include "core/channels/listener_registry.h"
#include "core/channels/walk.h"
#include "inputbus/core/events/pointer_path.h"

namespace inputbus::detail {

// Takes every event but touches and custom ones to its whole channel, and sees
// that whoever heard a producer's press hears one release.
class InputRouter {
 public:
  InputRouter(DispatchStack& stack, ListenerRegistry& listeners, CameraSet& cameras)
      : _stack(stack), _listeners(listeners), _cameras(cameras) {}

  void route(Event& event, Origin origin);

  // For a disabled dispatcher: nobody hears the event, but a press that it ends is over.
  void drop(const Event& event, Origin origin);

  // Sends one release to the members of a press that are due it for one reason. Returns false if none is due.
  bool sendRelease();

  HeldPresses presses;

 private:
  template <class Turn>
  void offer(Event& event, Origin origin, Turn turn);

  void routePress(Event& event, HeldPress& press);
  void routeRepeatOrRelease(Event& event, HeldPress& press, bool isRelease);
  void release(Event& event, HeldPress& press, CancelReason reason);

  DispatchStack& _stack;
  ListenerRegistry& _listeners;
  CameraSet& _cameras;
  PerDepth<std::vector<bool>> _served;
  PointerPath _cursor;  // As of the producers' last mouse event.
  bool _isCursorPrivate = false;
};

}  // namespace inputbus::detail
