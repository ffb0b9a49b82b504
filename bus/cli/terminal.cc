#include "bus/cli/terminal.h"

#include <fmt/format.h>

#include <cstdio>

#include "inputbus/input/recording/recording_input.h"

namespace inputbus::cli {
namespace {

ExitStatus report(const std::exception& error, ExitStatus status) {
  printMessage(error.what());
  return status;
}

}  // namespace

std::string printable(std::string_view text) {
  // fmt's debug form, less its quotes and its escapes of the quote and the backslash, which harm nothing.
  const std::string quoted = fmt::format("{:?}", text);
  std::string result;
  for (std::size_t i = 1; i + 1 < quoted.size(); ++i) {
    if (quoted[i] == '\\' && (quoted[i + 1] == '"' || quoted[i + 1] == '\\')) ++i;
    result += quoted[i];
  }
  return result;
}

void printMessage(std::string_view message) {
  std::fputs(fmt::format("inputbus: {}\n", printable(message)).c_str(), stderr);
}

void printWarning(std::string_view message) { printMessage(fmt::format("warning: {}", message)); }

ExitStatus reportError(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const BadInput& cause) {
    return report(cause, kBadInput);
  } catch (const RecordingError& cause) {
    return report(cause, kBadInput);
  } catch (const std::invalid_argument& cause) {
    return report(cause, kBadInput);
  } catch (const std::exception& cause) {
    return report(cause, kFailure);
  }
}

}  // namespace inputbus::cli
