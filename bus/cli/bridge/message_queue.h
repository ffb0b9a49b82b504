#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>

namespace inputbus::bridge {

struct Message {
  std::string subject;  // A topic on its way out, and an event's name on its way in.
  std::string payload;
};

// What waits for a side that is slow or away. When it is full, the oldest go. Not safe across threads.
class MessageQueue {
 public:
  static constexpr std::size_t kMaxBytes = std::size_t{16} << 20;

  explicit MessageQueue(std::size_t maxCount) : _maxCount(maxCount) {}

  void push(Message message);

  // For one that was taken and could not be delivered.
  void putBack(Message message);
  std::optional<Message> pop();

  std::size_t size() const { return _messages.size(); }
  std::uint64_t droppedCount() const { return _dropped; }

 private:
  void account(const Message& added);

  const std::size_t _maxCount;
  std::deque<Message> _messages;
  std::size_t _bytes = 0;
  std::uint64_t _dropped = 0;
};

}  // namespace inputbus::bridge
