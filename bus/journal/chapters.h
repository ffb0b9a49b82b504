#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "bus/journal/format.h"
#include "inputbus/core/events/held_control.h"

namespace inputbus::journal {

// Decides where a recording writes a header: at the start of each file, and when the screen or the wall clock
// has changed. For the dispatch thread.
class Chapters {
 public:
  struct Opening {
    Header header;
    bool startsFile = false;
  };

  // `maxBytes` is JournalOptions's.
  Chapters(std::uint64_t maxBytes, bool showsKeys);

  // What a line's time counts from.
  Timestamp origin() const { return _origin; }

  // The longest line that a file may take.
  std::size_t maxLineLength() const;

  // What must come before the next event, if anything. A file that is long enough ends where nothing is held
  // down or waits to be dispatched, so that the next one plays by itself.
  std::optional<Opening> openingFor(const Screen& screen, bool arePostsQueued) const;
  Opening openingNow(const Screen& screen, bool startsFile) const;

  // The next opening starts a file.
  void endFile() { _mustEndFile = true; }

  // These tell it what has been written.
  void onOpened(const Opening& opening);
  void onBytes(std::size_t bytes) { _bytesInFile += bytes; }
  void onEvent(const Event& event);
  void onGap() { _held.clear(); }

 private:
  const std::uint64_t _maxBytes;
  const Timestamp _origin = std::chrono::steady_clock::now();
  Header _header;
  std::uint64_t _bytesInFile = 0;
  bool _mustEndFile = false;
  std::set<detail::HeldControl> _held;
};

}  // namespace inputbus::journal
