#pragma once

#include <set>

#include "inputbus/core/events/held_control.h"

namespace inputbus::journal {

// Fits a pause to whole presses. What goes down during one stays hidden until it has come up: the lift of the
// last finger on a PIN pad tells as much as its landing. It must see every queued event, in order.
class PauseShadow {
 public:
  enum class Verdict { Shown, Hidden, Spared };

  Verdict judge(const Event& event, bool isPaused);

  // What this event holds down is recorded to its end, though a pause has begun.
  void spare(const Event& event);

 private:
  std::set<detail::HeldControl> _hidden;
  std::set<detail::HeldControl> _spared;
};

}  // namespace inputbus::journal
