#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

#include "inputbus/core/events/geometry.h"
#include "inputbus/input/recording/player.h"

namespace inputbus {

class Bus;
class JournalCheck;

struct JournalPlayOptions {
  // 1 is the recorded pace, and PlayOptions::kMaxSpeed never waits.
  double speed = 1;

  // The size of the screen to scale positions to. Without one, the view takes the recorded frame size.
  std::optional<Size> frameSize;

  // Compares each route with the recorded one. It must live until playJournal returns.
  JournalCheck* check = nullptr;

  // Hears "FILE: cause" for each kind of thing that was not played. The default is Bus::warn.
  std::function<void(const std::string&)> onWarning;
};

struct JournalPlayResult {
  std::size_t played = 0;      // Events.
  std::size_t maskedKeys = 0;  // Key events that were skipped: presses, repeats and releases.
  std::size_t skipped = 0;     // Other events: their start is not in the journal, or their type is unknown.
  std::size_t gaps = 0;        // Places where the recording was paused or lost events.
  bool isCut = false;          // The last line was not whole.
};

// Whether the input starts as a journal does, rather than as a device's recording. It takes no line.
bool isJournal(RecordingInput& input);

// The recorded screen's size, for a host that lays out its scene before it plays. It takes no line, and gives
// nothing if there is no valid header.
std::optional<Size> peekJournalFrameSize(RecordingInput& input);

// Plays a journal on the calling thread, through one producer for each that was recorded. On the dispatch
// thread, outside callbacks, it pumps the bus as it goes; from any other, the bus must be started or pumped.
//
// Returns once the last event has been dispatched, at a request on the input's stop token, or when the bus
// closes. Throws RecordingError at a fault, after posting what came before it. Either way, whatever was held
// is cancelled or released.
JournalPlayResult playJournal(RecordingInput& input, Bus& bus, const JournalPlayOptions& options = {});

// Opens `path`, or standard input for "-", and plays it.
JournalPlayResult playJournal(const std::string& path, Bus& bus, const JournalPlayOptions& options = {});

}  // namespace inputbus
