#include "tests/fuzz/fuzz_recording.h"

#include "inputbus/input/recording/player.h"
#include "tests/fuzz/strict_sinks.h"

namespace inputbus::test {

void fuzzRecording(std::string_view firstLine, std::span<const std::uint8_t> bytes) {
  std::string text = std::string(firstLine) + '\n';
  text.append(bytes.begin(), bytes.end());
  RecordingInput input = RecordingInput::fromText("input", std::move(text));
  StrictSinks sinks;
  try {
    playRecording(input, sinks, {.speed = PlayOptions::kMaxSpeed});
  } catch (const RecordingError& error) {
    sinks.warn(error.what());
  }
}

}  // namespace inputbus::test
