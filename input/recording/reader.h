#pragma once

#include "input/recording/format.h"

namespace inputbus::recording {

// Finds the format from the content, and reads to the end. Throws RecordingError.
void readRecording(RecordingInput& input, RecordingHandler& handler);

}  // namespace inputbus::recording
