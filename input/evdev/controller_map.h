#pragma once

#include "input/evdev/description.h"
#include "inputbus/input/raw_input.h"

// Linux's buttons and axes as a Controller's.
namespace inputbus::evdev {

int mapControllerButton(int code);

RawControllerAxis mapControllerAxis(const Description& device, int code, int value);

// An axis with a hat's code and more than three positions is no hat.
bool isHat(const Description& device, int code);

// The button that a hat's axis holds at this value; 0 at its centre.
int mapHat(const Description& device, int code, int value);

}  // namespace inputbus::evdev
