#pragma once

#include "bus/cli/terminal.h"

namespace inputbus::cli {

struct DemoOptions {
  double speed = 1;
};

ExitStatus runDemo(const DemoOptions& options);

// The text of samples/demo.evemu. The build puts it into the program, so that it runs anywhere.
extern const char* const kDemoRecording;

}  // namespace inputbus::cli
