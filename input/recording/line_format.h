#pragma once

#include "input/recording/formats.h"

namespace inputbus::recording {

// A format with one event to a line. Lines that are not of the format are skipped.
class LineFormat {
 public:
  LineFormat(Format format, RecordingInput& input, Mender& mender)
      : _input(input), _mender(mender), _format(format) {}

  // Reads to the end, or to where another format starts. Throws RecordingError.
  void read();

 protected:
  ~LineFormat() = default;

  // Is given neither blank lines nor indentation. Returns false if the line is not of this format at all, and
  // throws BadLine if it is but is wrong.
  virtual bool readLine(std::string_view line) = 0;
  virtual void readComment(std::string_view /*text*/) {}

  // Lines were left out at `line`.
  virtual void readGap(std::size_t line) = 0;

  // Is shown each line that readLine() did not take. Returns whether the recorder may have printed it.
  virtual bool readRemark(std::string_view /*line*/) { return false; }

  virtual bool hasEvents() const = 0;
  virtual void finish() {}

  RecordingInput& _input;
  Mender& _mender;

 private:
  bool startsAnotherFormat(std::string_view line) const;
  bool takeLine(std::string_view line);
  void skipLine(std::string_view line, bool isAfterInterrupt);
  void noteGap(std::size_t line);
  void mendLine(std::string line, const std::string& cause);

  Format _format;
  std::string _storage;
  bool _isAfterGap = false;
};

}  // namespace inputbus::recording
