#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

// What the program tells the person who runs it. Safe on any thread.
namespace inputbus::cli {

enum ExitStatus : int {
  kSuccess = 0,
  kFailure = 1,   // A check failed, or the system did.
  kBadInput = 2,  // The arguments, a file or a device are at fault.
};

// Ends a command with its message and kBadInput, as std::invalid_argument and RecordingError do.
class BadInput : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Valid UTF-8 on one line: control characters and stray bytes become escapes such as \x1b.
std::string printable(std::string_view text);

// Each writes one line to standard error.
void printMessage(std::string_view message);
void printWarning(std::string_view message);

// Prints the error's message, and returns the status that it stands for.
ExitStatus reportError(const std::exception_ptr& error);

}  // namespace inputbus::cli
