#pragma once

#include <string_view>

#include "input/recording/format.h"

// The YAML of `libinput record`.
namespace inputbus::recording {

bool isLibinputStart(std::string_view line);

// Throws RecordingError, after telling the handler what came before the fault.
void readLibinput(RecordingInput& input, RecordingHandler& handler);

}  // namespace inputbus::recording
