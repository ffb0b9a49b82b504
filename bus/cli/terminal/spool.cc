#include "bus/cli/terminal/spool.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>

#include <algorithm>
#include <climits>
#include <thread>

namespace inputbus::cli {
namespace {

using detail::Lock;

// As much again can be on its way out. Raising it rides out a longer pause of the reader, and costs memory.
constexpr std::size_t kMaxWaiting = std::size_t{4} << 20;

bool isRegularFile(int descriptor) {
  struct stat status {};
  return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
}

// Returns errno, or 0. Another process may have made the descriptor non-blocking.
int writeWhole(int descriptor, std::string_view text) {
  while (!text.empty()) {
    if (const ssize_t written = write(descriptor, text.data(), text.size()); written >= 0) {
      text.remove_prefix(written);
    } else if (errno == EAGAIN) {
      pollfd room = {descriptor, POLLOUT, 0};
      poll(&room, 1, -1);
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

}  // namespace

std::string_view firstChunk(std::string_view text) {
  const std::string_view chunk = text.substr(0, PIPE_BUF);
  return chunk.substr(0, std::min(chunk.rfind('\n'), chunk.size() - 1) + 1);
}

// A copy of the descriptor, since the number of one that is closed would go to some other file.
Spool::Spool(int descriptor, std::string name, Warn warn)
    : _descriptor(fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)),
      _isFile(isRegularFile(descriptor)),
      _name(std::move(name)),
      _warn(std::move(warn)) {
  if (!_isFile) std::thread([this] { run(); }).detach();
}

void Spool::addLine(std::string_view line) {
  const auto lines = std::ranges::count(line, '\n') + 1;
  Lock lock(_mutex);
  if (!_waiting.empty() && _waiting.size() + line.size() >= kMaxWaiting) {
    _lost += lines;
    return;
  }
  _unwritten += lines;
  if (!_isFile) {
    _waiting.append(line).push_back('\n');
    return _hasWork.notify_one();
  }
  lock.unlock();
  writeOut(std::string(line) + '\n');
  reportLoss();
}

void Spool::finish(std::chrono::milliseconds patience) {
  {
    Lock lock(_mutex);
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (_unwritten > 0 && _isEmpty.wait_until(lock, deadline) == std::cv_status::no_timeout) {
    }
    _lost += _unwritten;
    _isFailing = false;
  }
  reportLoss();
}

std::uint64_t Spool::countLostLines() const {
  const Lock lock(_mutex);
  return _lost;
}

void Spool::run() {
  for (;;) {
    std::string batch;
    {
      Lock lock(_mutex);
      while (_waiting.empty() && !owesReport()) _hasWork.wait(lock);
      batch.swap(_waiting);
    }
    reportLoss();  // Now there is room for the report, and it stands where the lines are missing.
    writeOut(batch);
  }
}

void Spool::writeOut(std::string_view text) {
  while (!text.empty()) {
    const std::string_view chunk = firstChunk(text);
    text.remove_prefix(chunk.size());
    const int error = writeWhole(_descriptor.get(), chunk);
    const auto lines = std::ranges::count(chunk, '\n');

    Lock lock(_mutex);
    if (error != 0) _lost += lines;
    if (!std::exchange(_isFailing, error != 0) && error != 0) {
      lock.unlock();
      _warn(_name + ": " + std::generic_category().message(error) + "; going on without it");
      lock.lock();
    }
    _unwritten -= lines;
    if (_unwritten == 0) _isEmpty.notify_all();
  }
}

void Spool::reportLoss() {
  Lock lock(_mutex);
  if (!owesReport()) return;
  const std::uint64_t count = _lost - std::exchange(_reported, _lost);
  const std::string message =
      fmt::format("{} lost {} {} ({} in all)", _name, count, count == 1 ? "line" : "lines", _lost);
  lock.unlock();
  _warn(message);
}

}  // namespace inputbus::cli
