#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <system_error>

namespace inputbus {

class Bus;
class EventDispatcher;

struct JournalOptions {
  // Replaces a file that is there. Otherwise that is an error.
  bool overwrite = false;

  // Writes letter and digit keys as they are, passwords included.
  bool showKeys = false;

  // The XKB layout of the keyboards, so that a replay types the same text.
  std::string layout = "us";

  // Bytes that may wait for the disk, which take up to four times that in memory. Events that do not fit are
  // left out, and the journal says so.
  std::size_t maxBacklog = std::size_t{8} << 20;

  // Makes the dispatch thread wait for the disk instead. For input that can wait too, such as a recording.
  bool waitsForDisk = false;
};

// While it lives, it writes each event that comes through the bus to a file, with its route. The file is
// written by a thread of its own; docs/journal.md specifies it. An error of the disk is logged, and ends only
// the recording.
//
// Make, close and destroy it on the dispatch thread, and before the bus dies. The rest is safe on any thread.
class Journal {
 public:
  // Throws std::system_error if the file cannot be made, with std::errc::file_exists if it is there already.
  Journal(EventDispatcher& dispatcher, Bus& bus, const std::string& path, const JournalOptions& options = {});
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal();

  // Leaves out every event from the one that is being dispatched now, until resume(). A finger, key or button
  // that goes down meanwhile stays out until it has come up. Pauses do not nest.
  void pause();
  void resume();
  bool isPaused() const;

  // Waits until other programs can read all the events whose dispatch has ended.
  void flush();

  // Ends the recording, and waits until the disk has it. The destructor does the same.
  void close();

  // Why the recording has stopped by itself; otherwise no error.
  std::error_code getError() const;

  // Events that were left out because the disk was slow or had failed, or they were too large for a line.
  std::uint64_t getLostCount() const;

 private:
  class Recorder;
  std::unique_ptr<Recorder> _recorder;
};

}  // namespace inputbus
