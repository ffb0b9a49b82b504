#pragma once

namespace inputbus::cli {

// Turns SIGINT and SIGTERM into a request to finish, for the rest of the process's life. If finishing hangs,
// another signal a second or more after the first kills the process as usual. Call it on the main thread.
void catchInterrupts();

// Safe on any thread.
bool isInterrupted();

// For poll(): readable from the first signal on. Before catchInterrupts() it is -1, which poll() skips.
int interruptDescriptor();

}  // namespace inputbus::cli
