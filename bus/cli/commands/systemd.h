#pragma once

#include <thread>

#include "bus/cli/commands/pulse.h"

namespace inputbus::cli {

// Speaks the protocol of sd_notify(3), if $NOTIFY_SOCKET asks for it. The thread says READY=1, and then
// WATCHDOG=1 four times in each $WATCHDOG_USEC for as long as the pulse beats. The pulse must outlive it.
std::jthread startNotifyingSystemd(const Pulse& pulse);

}  // namespace inputbus::cli
