#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "input/system/descriptor.h"
#include "inputbus/core/base/mutex.h"

namespace inputbus::cli {

// The start of `text` that one write() keeps apart from a pipe's other writers: whole lines if they fit. A
// pipe that has room takes it without blocking.
std::string_view firstChunk(std::string_view text);

// Takes lines for a descriptor, and never waits for its reader. A line that finds no room, or cannot be
// written, is lost and counted. Safe on any thread.
//
// A regular file has no reader, and is written at once. Anything else gets a thread, which may block for
// ever, so a spool is never destroyed.
class Spool {
 public:
  using Warn = std::function<void(std::string_view message)>;

  // `warn` is told when writing begins to fail, and of lost lines once it works again. It may add a line.
  Spool(int descriptor, std::string name, Warn warn);
  ~Spool() = delete;

  void addLine(std::string_view line);

  // For the end of the process. What is still unwritten after `patience` counts as lost.
  void finish(std::chrono::milliseconds patience);

  std::uint64_t countLostLines() const;

 private:
  [[noreturn]] void run();
  void writeOut(std::string_view text);
  void reportLoss();
  bool owesReport() const INPUTBUS_REQUIRES(_mutex) { return !_isFailing && _reported != _lost; }

  const detail::Descriptor _descriptor;
  const bool _isFile;
  const std::string _name;
  const Warn _warn;

  mutable detail::Mutex _mutex;
  std::condition_variable _hasWork;
  std::condition_variable _isEmpty;
  std::string _waiting INPUTBUS_GUARDED_BY(_mutex);
  std::uint64_t _unwritten INPUTBUS_GUARDED_BY(_mutex) = 0;  // In lines, as are the next two.
  std::uint64_t _lost INPUTBUS_GUARDED_BY(_mutex) = 0;
  std::uint64_t _reported INPUTBUS_GUARDED_BY(_mutex) = 0;
  bool _isFailing INPUTBUS_GUARDED_BY(_mutex) = false;
};

}  // namespace inputbus::cli
