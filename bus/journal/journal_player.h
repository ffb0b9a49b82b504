#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <variant>
#include <vector>

#include "inputbus/core/events/geometry.h"
#include "inputbus/input/recording/player.h"

namespace inputbus {

class Bus;
class JournalCheck;

// A moment of a recording: by the wall clock, or as the `time` of its lines.
using JournalTime = std::variant<std::chrono::sys_time<std::chrono::microseconds>, std::chrono::microseconds>;

struct JournalPlayOptions {
  // 1 is the recorded pace, and PlayOptions::kMaxSpeed never waits.
  double speed = 1;

  // The size of the screen to scale positions to. Without one, the view takes the recorded frame size.
  std::optional<Size> frameSize;

  // Compares each route with the recorded one. It must live until playJournal returns.
  JournalCheck* check = nullptr;

  // Hears "FILE: cause" for each kind of thing that was not played. The default is Bus::warn.
  std::function<void(const std::string&)> onWarning;

  // Plays from the first event at `from` or later, and stops at the first after `to`.
  std::optional<JournalTime> from;
  std::optional<JournalTime> to;

  // For looking at a journal with none of its listeners there. It plays the events that they posted, in place
  // of waiting for them to post those again, and also the events whose payload is not stored.
  bool playsPostedEvents = false;
};

struct JournalPlayResult {
  std::size_t played = 0;      // Events.
  std::size_t maskedKeys = 0;  // Key events that were skipped: presses, repeats and releases.
  std::size_t skipped = 0;     // Other events that were not played. The warnings say why.
  std::size_t gaps = 0;        // Places where the recording was paused, lost events or left out private ones.
  bool isCut = false;          // A line was not whole.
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

// Plays several files as one recording, such as those of JournalOptions::maxBytes, oldest first.
JournalPlayResult playJournals(std::vector<std::string> paths, Bus& bus,
                               const JournalPlayOptions& options = {}, const std::stop_token& stop = {});

}  // namespace inputbus
