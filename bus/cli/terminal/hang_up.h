#pragma once

#include "input/system/bell.h"

// A hang-up is SIGHUP, taken as a request to go on with fresh files. Safe on any thread.
namespace inputbus::cli {

// Until this call, that signal kills the process.
void catchHangUps();

// Rings at each hang-up. Null until they are caught.
const detail::Bell* hangUpBell();

}  // namespace inputbus::cli
