#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <system_error>
#include <thread>

#include "input/system/descriptor.h"
#include "inputbus/core/base/mutex.h"

namespace inputbus::journal {

// Makes a file that only its owner can read, or opens a pipe or a character device. Throws std::system_error,
// with std::errc::file_exists for a file that is there and may not be replaced.
detail::Descriptor createPrivateFile(const std::string& path, bool overwrite);

// Writes text to a file from a thread of its own, in bounded memory. Safe on any thread, but for close().
class FileWriter {
 public:
  enum class WhenFull { Refuse, Wait };

  // `onError` is called once at most, on the writing thread. All text is discarded from then on.
  FileWriter(detail::Descriptor file, std::size_t maxBacklog, std::function<void(std::error_code)> onError);
  ~FileWriter() { close(); }

  // Takes all of the text, or returns false. Text of any size fits while nothing else is waiting.
  bool append(std::string_view text, WhenFull whenFull);

  // Returns once the system has what was appended before the call, or writing has failed.
  void flush();

  // Writes the rest, syncs and closes the file.
  void close();

  std::error_code getError() const;

 private:
  void run(detail::Descriptor file);
  bool takeBatch(std::string& batch);

  const std::size_t _maxBacklog;
  const std::function<void(std::error_code)> _onError;

  mutable detail::Mutex _mutex;
  std::condition_variable _hasWork;
  std::condition_variable _hasProgressed;
  std::string _waiting INPUTBUS_GUARDED_BY(_mutex);
  std::uint64_t _appended INPUTBUS_GUARDED_BY(_mutex) = 0;  // In bytes, as is _written.
  std::uint64_t _written INPUTBUS_GUARDED_BY(_mutex) = 0;
  std::error_code _error INPUTBUS_GUARDED_BY(_mutex);
  bool _isClosing INPUTBUS_GUARDED_BY(_mutex) = false;

  detail::Descriptor _file;  // Until the thread takes it.
  std::thread _thread;
};

}  // namespace inputbus::journal
