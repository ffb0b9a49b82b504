#include "bus/journal/chapters.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>

namespace inputbus::journal {
namespace {

// So the oldest file is a small part of the history.
constexpr std::uint64_t kFilesInSet = 16;

// The wall clock is set at boot or by NTP, and goes on while a machine sleeps.
constexpr std::chrono::seconds kLargestDrift{1};

std::chrono::microseconds timeSince(Timestamp origin) {
  return std::chrono::round<std::chrono::microseconds>(std::chrono::steady_clock::now() - origin);
}

WallTime wallTimeAgo(std::chrono::microseconds time) {
  return std::chrono::round<std::chrono::microseconds>(std::chrono::system_clock::now()) - time;
}

}  // namespace

Chapters::Chapters(std::uint64_t maxBytes, bool showsKeys) : _maxBytes(maxBytes) {
  std::random_device random;
  _header.run = fmt::format("{:08x}{:08x}", random(), random());
  _header.showsKeys = showsKeys;
}

std::size_t Chapters::maxLineLength() const {
  return _maxBytes > 0 ? std::min<std::uint64_t>(kMaxLineLength, _maxBytes / 4) : kMaxLineLength;
}

Chapters::Opening Chapters::openingNow(const Screen& screen, bool startsFile) const {
  Header header = _header;
  header.screen = screen;
  header.time = std::max(timeSince(_origin), _header.time + std::chrono::microseconds(1));
  header.started = wallTimeAgo(header.time);
  header.part += startsFile ? 1 : 0;
  return {header, startsFile};
}

std::optional<Chapters::Opening> Chapters::openingFor(const Screen& screen, bool arePostsQueued) const {
  const bool isQuiet = _held.empty() && !arePostsQueued;
  const bool isFull = _maxBytes > 0 && _bytesInFile >= _maxBytes / kFilesInSet * (isQuiet ? 1 : 2);
  if (isFull || _mustEndFile) return openingNow(screen, true);
  const auto drift = std::chrono::abs(wallTimeAgo(timeSince(_origin)) - _header.started);
  if (screen != _header.screen || drift > kLargestDrift) return openingNow(screen, false);
  return std::nullopt;
}

void Chapters::onOpened(const Opening& opening) {
  _header = opening.header;
  if (!opening.startsFile) return;
  _bytesInFile = 0;
  _mustEndFile = false;
}

void Chapters::onEvent(const Event& event) {
  if (_maxBytes == 0) return;
  detail::forEachControl(event, [this](const detail::HeldControl& control, detail::ControlStep step, Touch*) {
    if (step == detail::ControlStep::Down) _held.insert(control);
    if (step == detail::ControlStep::Up) _held.erase(control);
  });
}

}  // namespace inputbus::journal
