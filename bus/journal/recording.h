#pragma once

#include <atomic>
#include <string>

#include "bus/journal/file_writer.h"
#include "bus/journal/pauses.h"
#include "inputbus/bus/journal/journal_options.h"

namespace inputbus::journal {

// What a Journal shares with its Recorder. Either may die first.
struct Recording {
  const std::string path;
  const JournalOptions options;
  const std::function<void(const std::string& cause)> warn;  // On any thread, also once the bus has gone.
  FileWriter file;
  Pauses pauses;

  // Sequentially consistent, and they guard no other data.
  std::atomic<bool> wantsNewFile = false;
  std::atomic<bool> wasAttached = false;
  std::atomic<bool> hasEnded = false;  // The recorder has gone, or will never come.

  // The dispatch thread's.
  class Recorder* recorder = nullptr;
};

}  // namespace inputbus::journal
