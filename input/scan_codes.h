#pragma once

#include "inputbus/core/events/key_code.h"

namespace inputbus {

// A scan code is Linux's code for a key: the value of a KEY_ macro of <linux/input.h>.

// KeyCode::Unknown if the key has no KeyCode.
KeyCode keyCodeFromScanCode(int scanCode);

// 0 if a US keyboard has no such key.
int scanCodeFromKeyCode(KeyCode key);

}  // namespace inputbus
