#include "bus/service/outbox.h"

#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <utility>

namespace inputbus::service {
namespace {

constexpr std::size_t kChunkSize = std::size_t{64} << 10;
constexpr std::size_t kLaggingBacklog = std::size_t{256} << 10;
constexpr std::size_t kMostHeldMotion = 256;

}  // namespace

Outbox::Outbox(int socket, const ServerOptions& options, std::shared_ptr<Tally> tally,
               std::function<void()> wake)
    : _socket(socket),
      _limit(options.maxBacklog),
      _totalLimit(options.maxTotalBacklog),
      _stallLimit(options.stallLimit),
      _tally(std::move(tally)),
      _wake(std::move(wake)) {}

void Outbox::add(std::string_view line) {
  const detail::Lock lock(_mutex);
  queue(line);
}

void Outbox::addUrgent(std::string_view line) {
  const detail::Lock lock(_mutex);
  if (!_isDiscarding && !_hasOverflowed && !_isFlushDue)
    line.remove_prefix(std::max<std::ptrdiff_t>(write(line), 0));
  if (!line.empty()) queue(line);
}

bool Outbox::mergesMotion() const { return backlog() > _limit / 4 || isStalled(); }

void Outbox::addMotion(std::string key, std::string_view line) {
  const detail::Lock lock(_mutex);
  if (!admit(line.size())) return;
  if (const auto old = std::ranges::find(_heldMotion, key, &Motion::key); old != _heldMotion.end()) {
    release(old->line.size());
    _heldMotion.erase(old);
    ++_tally->mergedMotion;
  }
  if (_heldMotion.size() == kMostHeldMotion) storeHeldMotion();
  _heldMotion.push_back({std::move(key), std::string(line)});
  requestFlush();
}

void Outbox::overflow() {
  const detail::Lock lock(_mutex);
  admit(_limit + 1);
}

bool Outbox::hasOverflowed() {
  const detail::Lock lock(_mutex);
  return _hasOverflowed;
}

void Outbox::wake() {
  const detail::Lock lock(_mutex);
  if (_wake) _wake();
}

bool Outbox::isLagging() const { return backlog() > std::min(kLaggingBacklog, _limit / 8) && !isStalled(); }

bool Outbox::isStalled() const {
  const Clock::time_point since = _blockedSince.load(std::memory_order_relaxed);
  return since != Clock::time_point::max() && Clock::now() - since >= _stallLimit;
}

Outbox::State Outbox::flush() {
  if (const State state = takeChunk(); state != State::HasMore) return state;
  const std::ptrdiff_t count = write(std::string_view(_writing).substr(_written));
  if (count < 0) {
    if (errno != EAGAIN) return State::Broken;
    if (_blockedSince.load(std::memory_order_relaxed) == Clock::time_point::max()) {
      _blockedSince.store(Clock::now(), std::memory_order_relaxed);
    }
    return State::Blocked;
  }
  _blockedSince.store(Clock::time_point::max(), std::memory_order_relaxed);
  _written += count;
  {
    const detail::Lock lock(_mutex);
    release(count);
  }
  return takeChunk();
}

Outbox::State Outbox::takeChunk() {
  const detail::Lock lock(_mutex);
  if (_hasOverflowed) return State::Overflowed;
  if (_written < _writing.size()) return State::HasMore;
  _written = 0;
  if (_chunks.empty()) storeHeldMotion();
  if (_chunks.empty()) {
    std::string().swap(_writing);
    _isFlushDue = false;
    return State::Empty;
  }
  _writing = std::move(_chunks.front());
  _chunks.pop_front();
  return State::HasMore;
}

void Outbox::close() {
  discard();
  const detail::Lock lock(_mutex);
  _wake = nullptr;
}

void Outbox::discard() {
  std::deque<std::string> discarded;  // Freed after the lock.
  const detail::Lock lock(_mutex);
  _isDiscarding = true;
  discarded.swap(_chunks);
  _heldMotion.clear();
  std::string().swap(_writing);
  release(backlog());
}

std::ptrdiff_t Outbox::write(std::string_view bytes) const {
  return send(_socket, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
}

void Outbox::queue(std::string_view line) {
  if (!admit(line.size())) return;
  storeHeldMotion();
  store(line);
  requestFlush();
}

bool Outbox::admit(std::size_t size) {
  if (_isDiscarding || _hasOverflowed) return false;
  // When all together have too much, those go that have more than their share.
  const std::size_t total = _tally->backlogBytes.load(std::memory_order_relaxed);
  const bool isOverShare =
      total + size > _totalLimit && backlog() > _totalLimit / std::max<std::uint64_t>(_tally->connections, 1);
  if (isOverShare || backlog() + size > _limit) {
    _hasOverflowed = true;
    _wake();
    return false;
  }
  _backlog.store(backlog() + size, std::memory_order_relaxed);
  _tally->backlogBytes.fetch_add(size, std::memory_order_relaxed);
  return true;
}

void Outbox::release(std::size_t size) {
  _backlog.store(backlog() - size, std::memory_order_relaxed);
  _tally->backlogBytes.fetch_sub(size, std::memory_order_relaxed);
}

void Outbox::store(std::string_view line) {
  if (_chunks.empty()) {
    _chunks.emplace_back();
  } else if (_chunks.back().size() + line.size() > kChunkSize) {
    _chunks.emplace_back().reserve(std::max(kChunkSize, line.size()));
  }
  _chunks.back() += line;
}

void Outbox::storeHeldMotion() {
  for (const Motion& motion : _heldMotion) store(motion.line);
  _heldMotion.clear();
}

void Outbox::requestFlush() {
  if (!std::exchange(_isFlushDue, true)) _wake();
}

}  // namespace inputbus::service
