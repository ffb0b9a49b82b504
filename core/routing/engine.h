#pragma once

#include "core/audiences/focus.h"
#include "core/routing/listener_link.h"
#include "core/routing/router.h"

namespace inputbus::detail {

// The parts of an EventDispatcher, each given those that it needs. For the dispatch thread; callers check
// that.
struct Engine {
  Engine() {
    stack.secrecy.onChange = [this](bool isOn) {
      customs.beWary();
      if (BusLink* link = bus.getOnDispatchThread()) link->onSecrecyChanged(isOn);
    };
  }
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  // Makes everyone who holds a touch or a key due its end, and the producers let go of what they hold.
  void releaseAllInput(CancelReason reason) {
    settler.cutAllInput(reason);
    settler.defer([this, reason] {
      if (BusLink* link = bus.getOnDispatchThread()) link->releaseHeldInput(reason);
    });
  }

  CustomRouter::HotParts getHotParts() { return {stack, listeners.channels}; }

  DispatchThread thread;
  BusConnection bus;
  ListenerLink listenerLink{thread, listeners, touches, settler};
  DispatchStack stack;
  ListenerRegistry listeners{listenerLink, thread, stack};
  CameraSet cameras;
  View view;
  TouchRouter touches{stack, listeners, cameras};
  InputRouter input{stack, listeners, cameras};
  Settler settler{stack, listeners, touches, input};
  MissReport misses{bus, stack.secrecy};
  CustomRouter customs{stack, listeners, settler, misses,
                       [this] { releaseAllInput(CancelReason::Background); }};
  Focus focus{settler, [this](Event& event) { router.dispatch(event, Origin::Caller); }};
  PrivateInput privateInput{stack.secrecy, cameras, focus};
  Router router{stack, listeners.channels, view, settler, touches, input, customs, privateInput};
};

}  // namespace inputbus::detail
