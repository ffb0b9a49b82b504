#include "bus/cli/terminal/output.h"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "bus/cli/terminal/hang_up.h"
#include "bus/cli/terminal/interrupt.h"
#include "bus/cli/terminal/spooling.h"

namespace inputbus::cli {
namespace {

// Above what one pump of a full lane prints. Raising it costs only memory.
constexpr std::size_t kMaxPending = std::size_t{4} << 20;

constexpr int kPatienceAfterInterruptMs = 1000;

}  // namespace

void Output::printLine(std::string_view line) {
  if (Spool* spool = outputSpool()) return spool->addLine(line);
  _pending += line;
  _pending += '\n';
  if (_pending.size() > kMaxPending) flush();
}

void Output::flush() {
  std::string_view rest = _pending;
  while (_isOpen && !rest.empty()) {
    _isOpen = waitForRoom();
    if (!_isOpen) break;
    const std::string_view chunk = firstChunk(rest);
    const ssize_t written = write(STDOUT_FILENO, chunk.data(), chunk.size());
    if (written >= 0) {
      rest.remove_prefix(written);
    } else if (const int error = errno; error != EINTR && error != EAGAIN) {
      _isOpen = false;
      _hasFailed = error != EPIPE;
      if (_hasFailed) printMessage("standard output: " + std::generic_category().message(error));
    }
  }
  _pending.clear();
}

bool Output::waitForRoom() {
  while (true) {
    const bool interrupted = isInterrupted();
    std::array<pollfd, 2> waits = {
        {{STDOUT_FILENO, POLLOUT, 0}, {interrupted ? -1 : interruptDescriptor(), POLLIN, 0}}};
    if (poll(waits.data(), waits.size(), interrupted ? kPatienceAfterInterruptMs : -1) == 0) return false;
    if (waits[0].revents != 0) return true;
  }
}

// Not Asio, which would make standard output non-blocking for every process that shares it.
bool Output::waitFor(int descriptor, bool heedsInterrupt) {
  const detail::Bell* hangUps = hangUpBell();
  std::array<pollfd, 4> waits = {{{hangUps != nullptr ? hangUps->descriptor() : -1, POLLIN, 0},
                                  {descriptor, POLLIN, 0},
                                  {heedsInterrupt ? interruptDescriptor() : -1, POLLIN, 0},
                                  {_isOpen && outputSpool() == nullptr ? STDOUT_FILENO : -1, 0, 0}}};
  poll(waits.data(), waits.size(), -1);
  if (waits.back().revents != 0) _isOpen = false;
  if (hangUps == nullptr || waits.front().revents == 0) return false;
  hangUps->clear();
  return true;
}

ExitStatus Output::finish() {
  flush();
  return _hasFailed ? kFailure : kSuccess;
}

}  // namespace inputbus::cli
