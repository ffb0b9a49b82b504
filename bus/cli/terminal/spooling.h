#pragma once

#include <cstdint>

#include "bus/cli/terminal/spool.h"

// For a command that must go on whatever becomes of the readers of its standard output and standard error.
// Safe on any thread.
namespace inputbus::cli {

// From now on, messages and every Output go through spools, which tell `warn` of their losses.
void startSpooling(const Spool::Warn& warn);

// Null until then. They are one spool if both streams are one file, which keeps the lines in order.
Spool* outputSpool();
Spool* errorSpool();

// Of both streams.
std::uint64_t countLostLines();

// Just before the process ends: gives the readers a second at most to take the rest.
void finishSpooling();

}  // namespace inputbus::cli
