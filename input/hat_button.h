#pragma once

#include "inputbus/core/events/controller.h"

namespace inputbus::detail {

// The code of a hat's direction, which counts from 0: up, down, left, right. Hat 0 is the direction pad.
constexpr int hatButton(int hat, int direction) {
  constexpr int kOtherHatButtons = 3000;
  return (hat == 0 ? Controller::BUTTON_DPAD_UP : kOtherHatButtons + 4 * (hat - 1)) + direction;
}

}  // namespace inputbus::detail
