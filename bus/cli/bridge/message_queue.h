#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>

#include "bus/cli/bridge/loop.h"
#include "bus/cli/bridge/losses.h"
#include "inputbus/core/base/mutex.h"

namespace inputbus::bridge {

struct Message {
  std::string subject;  // A topic on its way out, and an event's name on its way in.
  std::string payload;
};

// What waits for a side that is slow or away. When it is full, the oldest go. Safe on any thread.
class MessageQueue {
 public:
  struct Counts {
    std::uint64_t waiting = 0;  // With those that are taken and not yet settled.
    std::uint64_t delivered = 0;
  };

  // Each push wakes `reader`. `losses`, if given, hears of the oldest that go.
  MessageQueue(std::size_t maxCount, Loop& reader, Losses* losses)
      : _maxCount(maxCount), _reader(reader), _losses(losses) {}

  void push(Message message);
  std::optional<Message> take();

  // Each settles one message that was taken.
  void markDelivered() { settle(1); }
  void markDiscarded() { settle(0); }
  void putBack(Message message);

  Counts counts() const;

 private:
  static constexpr std::size_t kMaxBytes = std::size_t{16} << 20;

  void settle(std::uint64_t delivered);
  void makeRoom(const Message& added) INPUTBUS_REQUIRES(_mutex);
  Message popOldest() INPUTBUS_REQUIRES(_mutex);

  const std::size_t _maxCount;
  Loop& _reader;
  Losses* const _losses;
  mutable detail::Mutex _mutex;
  std::deque<Message> _messages INPUTBUS_GUARDED_BY(_mutex);
  std::size_t _bytes INPUTBUS_GUARDED_BY(_mutex) = 0;
  Counts _counts INPUTBUS_GUARDED_BY(_mutex);
};

}  // namespace inputbus::bridge
