#pragma once

#include <string>
#include <vector>

#include "bus/journal/record.h"
#include "inputbus/input/recording/recording_input.h"

namespace inputbus::journal {

// Nothing unless the input starts with a valid header. It takes no line.
std::optional<Header> peekHeader(RecordingInput& input);

// Oldest first. The files of one bounded recording go by their numbers, since a machine with no clock of its
// own starts every run at the same time. Others go by their headers.
void sortOldestFirst(std::vector<std::string>& paths);

}  // namespace inputbus::journal
