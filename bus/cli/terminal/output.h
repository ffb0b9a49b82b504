#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "bus/cli/terminal/messages.h"

namespace inputbus::cli {

// Standard output. Lines gather in memory until flush(), so that a listener which prints does not wait for
// the reader. Once it has closed, what is printed is discarded. Use it from one thread at a time.
//
// After startSpooling(), it never waits and never closes.
class Output {
 public:
  void printLine(std::string_view line);

  template <class... Values>
  void formatLine(fmt::format_string<Values...> format, Values&&... values) {
    printLine(fmt::format(format, std::forward<Values>(values)...));
  }

  // Waits for the reader; after an interrupt, only for as long as it keeps reading.
  void flush();

  // False once the reader has gone or a write has failed.
  bool isOpen() const { return _isOpen; }

  // Waits until `descriptor` is readable, the reader goes, or an interrupt that is heeded has come. A
  // hang-up that is caught ends the wait too, and only then is the result true.
  bool waitFor(int descriptor, bool heedsInterrupt = true);

  // Flushes. A failed write gives kFailure, and has been reported; a reader that left is no failure.
  ExitStatus finish();

 private:
  bool waitForRoom();

  std::string _pending;
  bool _isOpen = true;
  bool _hasFailed = false;
};

}  // namespace inputbus::cli
