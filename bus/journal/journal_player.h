#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "inputbus/bus/journal/journal_play_options.h"
#include "inputbus/input/recording/player.h"

namespace inputbus {

class Bus;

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
