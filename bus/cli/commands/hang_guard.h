#pragma once

#include <thread>

#include "bus/cli/commands/pulse.h"

namespace inputbus::cli {

// While the thread lives, an interrupt ends the process even if a listener or the script never returns: it is
// named, and the status is kFailure. The pulse must outlive the thread.
std::jthread startHangGuard(const Pulse& pulse);

}  // namespace inputbus::cli
