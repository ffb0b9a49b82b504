#pragma once

#include <optional>
#include <string>

#include "bus/journal/record.h"
#include "inputbus/input/recording/recording_input.h"

namespace inputbus::journal {

// Reads a journal line by line, on one thread at a time. Nothing but a gap comes before the first Header.
// Throws RecordingError, which names the line and the cause.
//
// A line is cut, and no fault, if the input ends in it, or NULs or a header follow it.
class Reader {
 public:
  explicit Reader(RecordingInput& input);

  // Nothing at the end.
  std::optional<Record> next();

 private:
  std::optional<Record> parse(std::string_view text);
  std::optional<Record> parseDamaged(const std::string& text, bool followsNuls);

  RecordingInput& _input;
  LineParser _parser;
  std::string _joinedHeader;  // It stood behind the last record, on the same line.
  bool _hasRecord = false;
  bool _hasHeader = false;
};

}  // namespace inputbus::journal
