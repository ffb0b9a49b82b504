#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "input/recording/capability_listing.h"
#include "input/recording/mender.h"

// For each format: what a line shows of it, and its reader. A reader goes on from the input's next line to
// the end, or to where another format starts. It throws RecordingError after telling what came before the
// fault.
namespace inputbus::recording {

enum class Format { Evemu, Evtest, Getevent, Libinput };

// How surely a line belongs to a format.
enum class Sign {
  None,
  Hint,    // A recording may start with it, but so may other text.
  Event,   // One of its events.
  Header,  // The start of a new recording.
};

struct FormatSign {
  Format format;
  Sign sign;
};

// Takes an unwrapped line with no indentation.
std::optional<FormatSign> findFormat(std::string_view line);

// The output of evemu-record, versions 1.0 to 1.3. Its comments and its name come before the first line that
// shows the format.
struct EvemuPreamble {
  CapabilityListing comments;
  std::optional<std::string> name;
};
std::optional<std::string_view> findEvemuName(std::string_view line);
Sign signOfEvemu(std::string_view line);
void readEvemu(RecordingInput& input, Mender& mender, EvemuPreamble preamble);

// The output of evtest.
Sign signOfEvtest(std::string_view line);
void readEvtest(RecordingInput& input, Mender& mender);

// The output of Android's getevent, with or without labels (-l), times (-t) and device paths.
Sign signOfGetevent(std::string_view line);
void readGetevent(RecordingInput& input, Mender& mender);

// The YAML of `libinput record`, or a part of it.
Sign signOfLibinput(std::string_view line);
void readLibinput(RecordingInput& input, Mender& mender);

}  // namespace inputbus::recording
