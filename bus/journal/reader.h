#pragma once

#include <optional>

#include "bus/journal/record.h"
#include "inputbus/input/recording/recording_input.h"

namespace inputbus::journal {

// Reads a journal line by line, on one thread at a time. The first record is a Header. Throws RecordingError,
// which names the line and the cause.
class Reader {
 public:
  explicit Reader(RecordingInput& input);

  // Nothing at the end.
  std::optional<Record> next();

  // Whether the input ended inside a line, or before its header.
  bool isCut() const { return _isCut; }

 private:
  RecordingInput& _input;
  LineParser _parser;
  bool _hasHeader = false;
  bool _isCut = false;
};

}  // namespace inputbus::journal
