#include "bus/journal/file_writer.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "bus/system/threads.h"

namespace inputbus::journal {
namespace {

using detail::checked;
using detail::Descriptor;
using detail::Lock;

std::error_code lastError() { return {errno, std::generic_category()}; }

bool isStream(const struct stat& file) { return S_ISFIFO(file.st_mode) || S_ISCHR(file.st_mode); }

Descriptor openStream(const std::string& path) {
  // O_NONBLOCK, because opening a pipe that has no reader would wait for one.
  const int number = open(path.c_str(), O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
  if (number < 0 && errno == ENXIO) throw std::system_error(lastError(), path + ": nothing is reading it");
  Descriptor stream(checked(number, path.c_str()));
  struct stat file {};
  checked(fstat(number, &file), path.c_str());
  if (!isStream(file) || (file.st_uid != geteuid() && file.st_uid != 0)) {
    throw std::system_error(std::make_error_code(std::errc::permission_denied), path + " is another user's");
  }
  checked(fcntl(number, F_SETFL, 0), path.c_str());
  return stream;
}

std::error_code writeAll(int file, std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = write(file, text.data(), text.size());
    if (count < 0 && errno != EINTR) return lastError();
    if (count > 0) text.remove_prefix(count);
  }
  return {};
}

}  // namespace

Descriptor createPrivateFile(const std::string& path, bool overwrite) {
  if (struct stat old{}; stat(path.c_str(), &old) == 0) {
    if (isStream(old)) return openStream(path);
    if (S_ISDIR(old.st_mode)) throw std::system_error(std::make_error_code(std::errc::is_a_directory), path);
    // A new file, since whoever has the old one open could go on reading it.
    if (overwrite && S_ISREG(old.st_mode)) checked(unlink(path.c_str()), path.c_str());
  }
  constexpr mode_t kOwnerOnly = S_IRUSR | S_IWUSR;
  return Descriptor(
      checked(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, kOwnerOnly), path.c_str()));
}

FileWriter::FileWriter(Descriptor file, std::size_t maxBacklog, std::function<void(std::error_code)> onError)
    : _maxBacklog(maxBacklog),
      _onError(std::move(onError)),
      _file(std::move(file)),
      _thread(detail::startWithoutSignals([this] { run(std::move(_file)); })) {}

bool FileWriter::append(std::string_view text, WhenFull whenFull) {
  Lock lock(_mutex);
  while (!_error && _appended != _written && _appended - _written + text.size() > _maxBacklog) {
    if (whenFull == WhenFull::Refuse) return false;
    _hasProgressed.wait(lock);
  }
  if (_error || _isClosing) return false;
  const bool wasEmpty = _waiting.empty();
  _waiting += text;
  _appended += text.size();
  lock.unlock();
  if (wasEmpty) _hasWork.notify_one();
  return true;
}

void FileWriter::flush() {
  Lock lock(_mutex);
  const std::uint64_t target = _appended;
  while (!_error && _written < target) _hasProgressed.wait(lock);
}

void FileWriter::close() {
  if (!_thread.joinable()) return;
  {
    const Lock lock(_mutex);
    _isClosing = true;
  }
  _hasWork.notify_one();
  _thread.join();
}

std::error_code FileWriter::getError() const {
  const Lock lock(_mutex);
  return _error;
}

// Counts the last batch as written, and waits for the next. False once there will be no more.
bool FileWriter::takeBatch(std::string& batch) {
  Lock lock(_mutex);
  _written += batch.size();
  _hasProgressed.notify_all();
  batch.clear();
  while (!_isClosing && _waiting.empty()) _hasWork.wait(lock);
  batch.swap(_waiting);
  return !batch.empty();
}

// With signals blocked, a closed pipe and a limit on file size are only errors of write().
void FileWriter::run(Descriptor file) {
  const int descriptor = file.get();
  std::error_code error;
  for (std::string batch; !error && takeBatch(batch);) error = writeAll(descriptor, batch);
  // Some file systems report a full disk only now. EINVAL is a pipe's or a device's answer.
  if (!error && fdatasync(descriptor) != 0 && errno != EINVAL) error = lastError();
  if (!error) return;

  _onError(error);
  const Lock lock(_mutex);
  _error = error;
  std::string().swap(_waiting);
  _hasProgressed.notify_all();
}

}  // namespace inputbus::journal
