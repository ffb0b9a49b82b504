#include "bus/journal/pause_shadow.h"

#include <algorithm>

namespace inputbus::journal {

using detail::ControlStep;
using detail::HeldControl;

PauseShadow::Verdict PauseShadow::judge(const Event& event, bool isPaused) {
  if (!isPaused && _hidden.empty() && _spared.empty()) return Verdict::Shown;
  bool hasHidden = false;
  bool hasSpared = false;
  bool hasOthers = false;
  detail::forEachControl(event, [&](const HeldControl& control, ControlStep step, const Touch* /*finger*/) {
    const auto isIn = [&](std::set<HeldControl>& controls) {
      return step == ControlStep::Up ? controls.erase(control) != 0 : controls.contains(control);
    };
    if (step == ControlStep::Down && isPaused) _hidden.insert(control);
    hasHidden |= isIn(_hidden);
    (isIn(_spared) ? hasSpared : hasOthers) = true;
  });
  if (event.getType() == Event::Type::MOUSE)
    hasHidden |= std::ranges::count(_hidden, Event::Type::MOUSE, &HeldControl::type) != 0;  // It is a drag.
  if (hasSpared && !hasOthers) return Verdict::Spared;
  return isPaused || hasHidden ? Verdict::Hidden : Verdict::Shown;
}

void PauseShadow::spare(const Event& event) {
  detail::forEachControl(event,
                         [this](const HeldControl& control, ControlStep step, const Touch* /*finger*/) {
                           if (step != ControlStep::Up) _spared.insert(control);
                         });
}

}  // namespace inputbus::journal
