#include "inputbus/input/recording/recording_input.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include "input/system/bell.h"

namespace inputbus {
namespace {

constexpr std::size_t kReadSize = std::size_t{64} * 1024;
constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

using detail::checked;

}  // namespace

RecordingError::RecordingError(const std::string& file, std::size_t line, const std::string& cause)
    : std::runtime_error(file + (line == 0 ? "" : ":" + std::to_string(line)) + ": " + cause), _line(line) {}

// A descriptor whose reads a stop request interrupts. Throws std::system_error.
class RecordingInput::File {
 public:
  // O_NONBLOCK, because opening a named pipe would wait for its writer.
  explicit File(const std::string& path)
      : _descriptor(checked(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                        : open(path.c_str(), O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC))) {
  }

  std::optional<std::size_t> getSize() const {
    struct stat status {};
    checked(fstat(_descriptor.get(), &status));
    return S_ISREG(status.st_mode) ? std::optional<std::size_t>(status.st_size) : std::nullopt;
  }

  // Returns 0 at the end, and when stopped.
  std::size_t read(char* bytes, std::size_t size, const std::stop_token& stop) const {
    const std::stop_callback onStop(stop, [this] { _stopped.ring(); });
    while (true) {
      std::array<pollfd, 2> waits = {{{_descriptor.get(), POLLIN, 0}, {_stopped.descriptor(), POLLIN, 0}}};
      const bool ready = poll(waits.data(), waits.size(), -1) > 0;
      if (ready && waits[1].revents != 0) return 0;
      const ssize_t count = ready ? ::read(_descriptor.get(), bytes, size) : -1;
      if (count >= 0) return count;
      if (errno != EINTR && errno != EAGAIN) checked(-1);
    }
  }

 private:
  detail::Descriptor _descriptor;
  detail::Bell _stopped;
};

RecordingInput::RecordingInput() = default;
RecordingInput::RecordingInput(RecordingInput&&) noexcept = default;
RecordingInput& RecordingInput::operator=(RecordingInput&&) noexcept = default;
RecordingInput::~RecordingInput() = default;

RecordingInput::RecordingInput(const std::string& path, std::stop_token stop)
    : _name(path == "-" ? "standard input" : path), _stop(std::move(stop)) {
  try {
    _file = std::make_unique<File>(path);
    _size = _file->getSize();
  } catch (const std::system_error& error) {
    throw RecordingError(_name, 0, "cannot be opened: " + error.code().message());
  }
}

RecordingInput RecordingInput::fromText(std::string name, std::string text, std::stop_token stop) {
  RecordingInput input;
  input._name = std::move(name);
  input._stop = std::move(stop);
  input._size = text.size();
  input._buffer = std::move(text);
  return input;
}

std::optional<std::string_view> RecordingInput::readLine() {
  if (_peeked) {
    _peeked = _isAfterNul = false;
    _next = _lineStart;
    --_lineNumber;
  }
  _lineStart = _next;
  while (_nulsEndLines && _isAfterNul) {
    _lineStart = _next = std::min(_buffer.find_first_not_of('\0', _lineStart), _buffer.size());
    if (_lineStart < _buffer.size() || !readMore()) break;
  }
  std::size_t newline = findLineEnd(_lineStart);
  while (newline == std::string::npos) {
    const std::size_t searched = _buffer.size() - _lineStart;
    if (searched > _maxLineLength || !readMore()) break;
    newline = findLineEnd(searched);
  }
  if (_stop.stop_requested() || _lineStart == _buffer.size()) return std::nullopt;

  ++_lineNumber;
  _lineUnfinished = newline == std::string::npos || _buffer[newline] == '\0';
  _isAfterNul = _lineUnfinished && newline != std::string::npos;
  _next = newline == std::string::npos ? _buffer.size() : newline + 1;
  std::string_view line = std::string_view(_buffer).substr(_lineStart, newline - _lineStart);
  if (line.find('\0') != std::string_view::npos) {
    throw RecordingError(_name, _lineNumber,
                         "has a NUL byte, so this is binary or UTF-16, and not UTF-8 text");
  }
  if (_lineNumber == 1 && _lineUnfinished && line.find('\r') < line.find_last_not_of('\r')) {
    throw RecordingError(_name, _lineNumber, "the lines end in CR alone; save the file with LF or CRLF");
  }
  if (line.size() > _maxLineLength) {
    throw RecordingError(_name, _lineNumber,
                         "the line is longer than the limit of " + std::to_string(_maxLineLength) + " bytes");
  }
  if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
  return line.substr(0, line.find_last_not_of(" \t\r") + 1);
}

std::size_t RecordingInput::findLineEnd(std::size_t from) const {
  const std::size_t newline = _buffer.find('\n', from);
  return _nulsEndLines ? std::min(newline, std::string_view(_buffer).substr(0, newline).find('\0', from))
                       : newline;
}

std::optional<std::string_view> RecordingInput::peekLine() {
  std::optional<std::string_view> line = readLine();
  while (line && line->empty()) line = readLine();
  _peeked = line.has_value();
  return line;
}

// Moves the unfinished line to the front of the buffer, and appends to it.
bool RecordingInput::readMore() {
  if (!_file) return false;
  _buffer.erase(0, _lineStart);
  _lineStart = _next = 0;
  std::array<char, kReadSize> bytes;  // NOLINT(cppcoreguidelines-pro-type-member-init): read() fills it.
  try {
    const std::size_t count = _file->read(bytes.data(), bytes.size(), _stop);
    _buffer.append(bytes.data(), count);
    if (count == 0) _file.reset();
  } catch (const std::system_error& error) {
    throw RecordingError(_name, 0, "cannot be read: " + error.code().message());
  }
  return _file != nullptr;
}

}  // namespace inputbus
