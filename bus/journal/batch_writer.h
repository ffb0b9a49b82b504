#pragma once

#include <span>

#include "bus/journal/batch.h"
#include "bus/journal/file_set.h"

namespace inputbus::journal {

// Writes batches so that the files stay playable whatever the disk does. What cannot be written is dropped, a
// line at a time, and a gap tells of it once there is room again. One thread at a time may use it.
class BatchWriter {
 public:
  struct Status {
    std::error_code error;  // Of the last attempt.
    std::uint64_t lostEvents = 0;
    std::uint64_t bytes = 0;
  };

  explicit BatchWriter(FileSet files) : _files(std::move(files)) {}

  void write(const Batch& batch);

  // Syncs, or tries again after an error. Call it a while after isTidy() has become false.
  void tidy();
  bool isTidy() const { return _isSynced && !_status.error; }

  const Status& status() const { return _status; }

 private:
  // Writes the header and the gap that are owed. False if the file cannot take lines now.
  bool mend();
  void writeLines(std::string_view text, std::size_t start, std::span<const Batch::Piece> pieces);
  std::size_t put(std::string_view text);
  void cutBack(std::size_t bytes);

  FileSet _files;
  Status _status;
  std::string _header;  // The latest.
  bool _owesFile = false;
  bool _owesHeader = false;
  bool _owesGap = false;
  std::uint64_t _eventsInGap = 0;
  bool _isSynced = true;
};

}  // namespace inputbus::journal
