#pragma once

#include <atomic>
#include <chrono>
#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "bus/service/tally.h"
#include "inputbus/bus/service/server_options.h"
#include "inputbus/core/base/mutex.h"

namespace inputbus::service {

// The lines that one client has yet to be sent. Any thread adds to it, and never waits for the client; the
// server's thread writes them out, many at a time. It may outlive its connection, and then discards all.
class Outbox {
 public:
  enum class State { Empty, HasMore, Blocked, Broken, Overflowed };

  // It borrows the socket until close(). `wake` must only schedule a flush() on the server's thread.
  Outbox(int socket, const ServerOptions& options, std::shared_ptr<Tally> tally, std::function<void()> wake);

  // A line includes its newline.
  void add(std::string_view line);

  // The same, but written by the caller if nothing waits. That costs a system call and saves a wake-up.
  void addUrgent(std::string_view line);

  // Once the client has stopped reading, motion goes here: the line replaces a held one with the same key.
  bool mergesMotion() const;
  void addMotion(std::string key, std::string_view line);

  // For a reply that could never fit.
  void overflow();
  bool hasOverflowed();

  void wake();

  std::size_t backlog() const { return _backlog.load(std::memory_order_relaxed); }
  std::size_t limit() const { return _limit; }

  // Whether the client is well behind, but still reading.
  bool isLagging() const;

  // These are for the server's thread. discard() drops all lines, present and future; close() ends waking
  // too.
  State flush();
  void discard();
  void close();

 private:
  using Clock = std::chrono::steady_clock;

  struct Motion {
    std::string key;
    std::string line;
  };

  bool isStalled() const;
  std::ptrdiff_t write(std::string_view bytes) const;
  State takeChunk();

  void queue(std::string_view line) INPUTBUS_REQUIRES(_mutex);
  bool admit(std::size_t size) INPUTBUS_REQUIRES(_mutex);
  void store(std::string_view line) INPUTBUS_REQUIRES(_mutex);
  void storeHeldMotion() INPUTBUS_REQUIRES(_mutex);
  void requestFlush() INPUTBUS_REQUIRES(_mutex);
  void release(std::size_t size) INPUTBUS_REQUIRES(_mutex);

  const int _socket;
  const std::size_t _limit;
  const std::size_t _totalLimit;
  const Clock::duration _stallLimit;
  const std::shared_ptr<Tally> _tally;

  detail::Mutex _mutex;
  std::function<void()> _wake INPUTBUS_GUARDED_BY(_mutex);  // Null once closed.
  std::deque<std::string> _chunks INPUTBUS_GUARDED_BY(_mutex);
  std::vector<Motion> _heldMotion INPUTBUS_GUARDED_BY(_mutex);  // Follows the chunks.
  bool _isFlushDue INPUTBUS_GUARDED_BY(_mutex) = false;  // From a wake until flush() finds nothing left.
  bool _hasOverflowed INPUTBUS_GUARDED_BY(_mutex) = false;
  bool _isDiscarding INPUTBUS_GUARDED_BY(_mutex) = false;

  // The server's thread's own.
  std::string _writing;
  std::size_t _written = 0;

  // Hints for other threads; they order nothing.
  std::atomic<std::size_t> _backlog = 0;
  std::atomic<Clock::time_point> _blockedSince = Clock::time_point::max();
};

}  // namespace inputbus::service
