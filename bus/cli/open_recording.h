#pragma once

#include <stop_token>
#include <string>

#include "inputbus/input/recording/recording_input.h"

namespace inputbus::cli {

// A file that is opened before its thread starts, so that a mistyped name stops the command at once.
struct OpenRecording {
  explicit OpenRecording(const std::string& path) : input(path, stopper.get_token()) {}

  std::stop_source stopper;
  RecordingInput input;
};

}  // namespace inputbus::cli
