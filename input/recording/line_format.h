#pragma once

#include "input/recording/format.h"

namespace inputbus::recording {

// A format with one event to a line.
class LineFormat {
 public:
  explicit LineFormat(RecordingHandler& handler) : _handler(handler) {}

  // Reads to the end. `name` is the format's, for messages. Throws RecordingError.
  void read(RecordingInput& input, const std::string& name);

 protected:
  ~LineFormat() = default;

  // Is given neither blank lines nor indentation. Returns false if the line is not of this format at all, and
  // throws BadLine if it is but is wrong.
  virtual bool readLine(std::string_view line) = 0;
  virtual void readComment(std::string_view /*text*/) {}
  virtual void finish() {}

  RecordingHandler& _handler;
};

}  // namespace inputbus::recording
