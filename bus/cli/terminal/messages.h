#pragma once

#include <memory>
#include <stdexcept>
#include <string_view>

#include "inputbus/core/base/printable.h"

namespace spdlog {
class logger;
}

// What the program tells the person who runs it. Safe on any thread.
namespace inputbus::cli {

using detail::printable;

enum ExitStatus : int {
  kSuccess = 0,
  kFailure = 1,   // A check failed, or the system did.
  kBadInput = 2,  // The arguments, a file or a device are at fault.
};

// Ends a command with its message and kBadInput, as RecordingError does.
using BadInput = std::invalid_argument;

// Each writes one printable line to standard error.
void printMessage(std::string_view message);
void printWarning(std::string_view message);

ExitStatus statusFor(const std::exception& error);

// A logger whose lines are such messages.
std::shared_ptr<spdlog::logger> makeLogger();

}  // namespace inputbus::cli
