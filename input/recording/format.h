#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>

#include "input/evdev/description.h"
#include "input/recording/fields.h"
#include "inputbus/input/recording/recording_input.h"

// What the readers of all formats share.
namespace inputbus::recording {

// The limits of a recording. RecordingInput has the line's, and FrameAssembler the frame's.
inline constexpr std::size_t kMaxDevices = 256;
inline constexpr std::size_t kMaxLinesBeforeStart = 1000;
inline constexpr std::size_t kMaxYamlDepth = 32;
inline constexpr std::size_t kMaxYamlSize = std::size_t{256} << 20;
inline constexpr std::size_t kMaxYamlValueSize = std::size_t{256} << 10;

class MissingDescription : public BadLine {
 public:
  MissingDescription()
      : BadLine(
            "there are events but no device description; put the one that the recorder printed above them") {}
};

struct RecordedEvent {
  std::chrono::microseconds time{};
  evdev::InputEvent event;
};

// What a reader tells, in the order of the recorded time. Each call may throw BadLine.
class RecordingHandler {
 public:
  // Returns the number by which events name the device.
  virtual std::size_t addDevice(evdev::Description device) = 0;
  virtual void addEvent(std::size_t device, const RecordedEvent& event) = 0;
  virtual void removeDevice(std::size_t device) = 0;

  // The last line breaks off.
  virtual void noteCut() = 0;

  // Nothing more is wanted.
  virtual bool isDone() const = 0;

 protected:
  ~RecordingHandler() = default;
};

// Blames the line that was read last.
RecordingError errorAtLine(const RecordingInput& input, const std::string& cause);

// Throws BadLine past kMaxDevices.
void checkDeviceCount(std::size_t count);

// A line with plain spaces for the no-break ones of a web page. It may lie in `storage`.
std::string_view withPlainSpaces(std::string_view line, std::string& storage);

// Whether a line is what gets copied along with a recording: a terminal's ^C, a bare prompt or a code fence.
bool isPasteResidue(std::string_view line);

}  // namespace inputbus::recording
