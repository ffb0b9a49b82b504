#pragma once

#include <string_view>

#include "input/recording/capability_listing.h"
#include "input/recording/format.h"

// For each format: whether a recording of it may start with a line, and its reader. A reader goes on from the
// input's next line, and throws RecordingError after telling the handler what came before the fault.
namespace inputbus::recording {

// The output of evemu-record, versions 1.0 to 1.3. `comments` has read those above its first line.
bool isEvemuStart(std::string_view line);
void readEvemu(RecordingInput& input, RecordingHandler& handler, const CapabilityListing& comments);

// The output of evtest.
bool isEvtestStart(std::string_view line);
void readEvtest(RecordingInput& input, RecordingHandler& handler);

// The output of Android's getevent, with or without labels (-l), times (-t) and device paths.
bool isGeteventStart(std::string_view line);
void readGetevent(RecordingInput& input, RecordingHandler& handler);

// The YAML of `libinput record`.
bool isLibinputStart(std::string_view line);
void readLibinput(RecordingInput& input, RecordingHandler& handler);

}  // namespace inputbus::recording
