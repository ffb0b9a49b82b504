#include "bus/journal/file_set.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>

#include "bus/journal/file_names.h"

namespace inputbus::journal {
namespace {

namespace fs = std::filesystem;
using detail::checked;
using detail::Descriptor;

std::error_code lastError() { return {errno, std::generic_category()}; }

[[noreturn]] void refuseFile(std::errc code, const std::string& text) {
  throw std::system_error(std::make_error_code(code), text);
}

// A file takes whole blocks, which also bounds how many there are.
std::uint64_t onDisk(std::uint64_t bytes) {
  constexpr std::uint64_t kBlock = 4096;
  return (bytes / kBlock + 1) * kBlock;
}

bool isStream(const struct stat& file) { return S_ISFIFO(file.st_mode) || S_ISCHR(file.st_mode); }

Descriptor openStream(const std::string& path) {
  // O_NONBLOCK, because opening a pipe that has no reader would wait for one.
  const int number = open(path.c_str(), O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
  if (number < 0 && errno == ENXIO) throw std::system_error(lastError(), path + ": nothing is reading it");
  Descriptor stream(checked(number, path.c_str()));
  struct stat file {};
  checked(fstat(number, &file), path.c_str());
  if (!isStream(file) || (file.st_uid != geteuid() && file.st_uid != 0))
    refuseFile(std::errc::permission_denied, path + " is another user's");
  checked(fcntl(number, F_SETFL, 0), path.c_str());
  return stream;
}

}  // namespace

FileSet::FileSet(const std::string& path, bool overwrite, std::uint64_t maxBytes)
    : _name(path), _path(fs::absolute(path)), _maxBytes(maxBytes) {
  struct stat old {};
  const bool exists = stat(_path.c_str(), &old) == 0;
  _isStream = exists && isStream(old);
  if (_isStream) {
    _file.emplace(openStream(path));
    return;
  }
  if (exists && S_ISDIR(old.st_mode)) refuseFile(std::errc::is_a_directory, path);
  if (_maxBytes > 0) findOlderFiles();
  try {
    if (exists && S_ISREG(old.st_mode) && (overwrite || _maxBytes > 0)) takeOver(overwrite);
    create();
  } catch (const std::system_error& error) {
    // A kiosk must start with a full disk too. startNext() tries again.
    if (_maxBytes == 0 || (error.code().value() != ENOSPC && error.code().value() != EDQUOT)) throw;
  }
}

void FileSet::findOlderFiles() {
  const fs::path path(_path);
  std::error_code unknown;  // Making the file reports what is wrong with the folder.
  for (const fs::directory_entry& entry : fs::directory_iterator(path.parent_path(), unknown)) {
    const std::string name = entry.path().filename();
    const std::optional<OlderName> older = parseOlderName(name);
    if (!older || name != olderName(path.filename(), older->number)) continue;
    _lastNumber = std::max(_lastNumber, older->number);
    // Nothing but a journal is ever removed.
    if (entry.is_symlink(unknown) || peekFileStart(entry.path()) == FileStart::Other) continue;
    _olderBytes += _older.emplace_back(OlderFile{older->number, onDisk(entry.file_size(unknown))}).bytes;
  }
  std::ranges::sort(_older, {}, &OlderFile::number);
}

// It never writes to the old file, since whoever has that open could go on reading it.
void FileSet::takeOver(bool overwrite) {
  const Descriptor old(open(_path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  if (flock(old.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    refuseFile(std::errc::device_or_resource_busy, _name + " is being recorded already");
  const FileStart start = peekFileStart(_path);
  if (!overwrite && (start == FileStart::Other || fs::is_symlink(_path)))
    refuseFile(std::errc::file_exists, _name);
  const std::uint64_t bytes = fs::file_size(_path);
  if (overwrite || start == FileStart::Bare || bytes == 0) {
    checked(unlink(_path.c_str()), _name.c_str());
  } else {
    retire(bytes);
  }
}

void FileSet::retire(std::uint64_t bytes) {
  checked(rename(_path.c_str(), olderName(_path, _lastNumber + 1).c_str()), _name.c_str());
  _olderBytes += _older.emplace_back(OlderFile{++_lastNumber, onDisk(bytes)}).bytes;
}

void FileSet::create() {
  constexpr int kFlags = O_WRONLY | O_APPEND | O_CREAT | O_EXCL | O_CLOEXEC;
  const int number = checked(open(_path.c_str(), kFlags, S_IRUSR | S_IWUSR), _name.c_str());
  _file.emplace(number);
  flock(number, LOCK_EX | LOCK_NB);  // A file system with no locks still records.
  _bytes = 0;
  _isNameSynced = false;
}

std::error_code FileSet::startNext() {
  struct stat named {};
  struct stat own {};
  const bool isThere = lstat(_path.c_str(), &named) == 0;
  const bool isOwn = isThere && _file && fstat(_file->get(), &own) == 0 && own.st_ino == named.st_ino;
  if (_isStream || (isOwn && (_maxBytes == 0 || _bytes == 0))) return {};
  try {
    sync();
    if (isOwn) {
      retire(_bytes);
    } else if (isThere && (named.st_size == 0 || _maxBytes > 0)) {
      takeOver(/*overwrite=*/false);  // logrotate leaves an empty file.
    } else if (isThere && !lacksFile()) {
      return {};
    }
    _file.reset();
    create();
  } catch (const std::system_error& error) {
    return error.code();
  }
  return {};
}

bool FileSet::lacksFile() const {
  struct stat file {};
  return !_file || (!_isStream && fstat(_file->get(), &file) == 0 && file.st_nlink == 0);
}

void FileSet::makeRoom(std::uint64_t bytes) {
  for (; !_older.empty() && _olderBytes + onDisk(_bytes + bytes) > _maxBytes; _older.pop_front()) {
    unlink(olderName(_path, _older.front().number).c_str());
    _olderBytes -= _older.front().bytes;
  }
}

// With signals blocked, a closed pipe and a limit on file size are only errors here.
std::error_code FileSet::write(std::string_view& text) {
  if (!_file) return std::make_error_code(std::errc::bad_file_descriptor);
  makeRoom(text.size());
  while (!text.empty()) {
    const ssize_t count = ::write(_file->get(), text.data(), text.size());
    if (count < 0 && errno != EINTR) return lastError();
    text.remove_prefix(std::max<ssize_t>(count, 0));
    _bytes += std::max<ssize_t>(count, 0);
  }
  return {};
}

bool FileSet::cutBack(std::size_t bytes) {
  if (_isStream) return false;
  if (bytes == 0 || !_file) return true;
  // From its real end, since somebody may have emptied the file to make room.
  const off_t end = lseek(_file->get(), 0, SEEK_END);
  _bytes -= bytes;
  return ftruncate(_file->get(), end - static_cast<off_t>(bytes)) == 0;
}

std::error_code FileSet::sync() {
  if (_isStream || !_file) return {};
  // Some file systems report a full disk only now.
  if (fdatasync(_file->get()) != 0 && errno != EINVAL) return lastError();
  if (!std::exchange(_isNameSynced, true)) {
    const Descriptor folder(open(fs::path(_path).parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    fsync(folder.get());
  }
  return {};
}

}  // namespace inputbus::journal
