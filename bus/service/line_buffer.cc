#include "bus/service/line_buffer.h"

#include <algorithm>
#include <utility>

namespace inputbus::service {
namespace {

constexpr std::size_t kLargestRead = std::size_t{64} << 10;

}  // namespace

std::span<char> LineBuffer::space() {
  if (_start != 0) {
    std::copy(_bytes.begin() + _start, _bytes.begin() + _end, _bytes.begin());
    _end -= _start;
    _scanned -= std::exchange(_start, 0);
  }
  const std::size_t needed = _end + _readSize + kPadding;
  if (needed > _bytes.size()) {
    _bytes.resize(needed);
  } else if (needed * 4 < _bytes.size()) {
    _bytes.resize(needed);
    _bytes.shrink_to_fit();
  }
  return {_bytes.data() + _end, _readSize};
}

void LineBuffer::commit(std::size_t count) {
  _end += count;
  if (count == _readSize) _readSize = std::min(_readSize * 2, kLargestRead);
}

void LineBuffer::finish() {
  if (_start == _end) return;
  space().front() = '\n';
  commit(1);
}

std::optional<LineBuffer::Line> LineBuffer::next() {
  const std::string_view bytes(_bytes.data(), _end);
  while (_scanned < _end) {
    const std::size_t newline = bytes.find('\n', _scanned);
    const bool isWhole = newline != std::string_view::npos;
    const std::string_view text = bytes.substr(_start, newline - _start);
    const bool isTooLong = text.size() - (text.ends_with('\r') ? 1 : 0) > _longestLine;
    _scanned = isWhole ? newline + 1 : _end;
    if (!isWhole && !isTooLong && !_isSkipping) break;

    _start = _scanned;
    if (std::exchange(_isSkipping, !isWhole)) continue;
    return isTooLong ? Line{.isTooLong = true} : Line{text};
  }
  return std::nullopt;
}

}  // namespace inputbus::service
