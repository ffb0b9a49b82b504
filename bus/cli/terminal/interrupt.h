#pragma once

#include <stop_token>

// An interrupt is SIGINT or SIGTERM, taken as a request to finish. Safe on any thread.
namespace inputbus::cli {

// Until this call, those signals kill the process. If finishing hangs, another signal a second or more after
// the first still does.
void catchInterrupts();

std::stop_token interruptToken();
bool isInterrupted();

// For poll(): readable from the interrupt on.
int interruptDescriptor();

}  // namespace inputbus::cli
