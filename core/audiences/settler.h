#pragma once

#include <deque>
#include <functional>

#include "core/audiences/input_router.h"
#include "core/audiences/touch_router.h"

namespace inputbus::detail {

// Does the work that was held back, once no dispatch is in progress.
class Settler {
 public:
  Settler(DispatchStack& stack, ListenerRegistry& listeners, TouchRouter& touches, InputRouter& input)
      : _stack(stack), _listeners(listeners), _touches(touches), _input(input) {}

  // Outside any dispatch: admits held listeners, sends the cancels that are due, runs the deferred actions
  // and frees what was removed. It finishes even if user code throws, and then throws the first exception.
  void settle() {
    if (_stack.isUnsettled() && !_stack.isDispatching()) [[unlikely]]
      settleNow();
  }

  // Settles after `dispatch()`, also if that throws.
  template <class Dispatch>
  void runAndSettle(Dispatch dispatch) {
    try {
      dispatch();
    } catch (...) {
      settleAfterError();
      throw;
    }
    settle();
  }

  // For a catch block: settles, and drops any further exception.
  void settleAfterError() noexcept;

  // Runs at the next settling.
  void defer(std::function<void()> action);
  // Makes everyone who holds a touch or a key due its end.
  void cutAllInput(CancelReason reason);
  // As the dispatcher dies: drops what is owed and what is deferred, and calls nobody.
  void forget();
  // Frees the records of touches and presses that are over.
  void recycle();

 private:
  void settleNow();
  void settleOneStep();

  DispatchStack& _stack;
  ListenerRegistry& _listeners;
  TouchRouter& _touches;
  InputRouter& _input;
  std::deque<std::function<void()>> _deferred;
};

}  // namespace inputbus::detail
