#include "bus/cli/bridge/message_queue.h"

namespace inputbus::bridge {
namespace {

std::size_t bytesOf(const Message& message) { return message.subject.size() + message.payload.size(); }

}  // namespace

void MessageQueue::push(Message message) { account(_messages.emplace_back(std::move(message))); }
void MessageQueue::putBack(Message message) { account(_messages.emplace_front(std::move(message))); }

std::optional<Message> MessageQueue::pop() {
  if (_messages.empty()) return std::nullopt;
  Message oldest = std::move(_messages.front());
  _messages.pop_front();
  _bytes -= bytesOf(oldest);
  return oldest;
}

void MessageQueue::account(const Message& added) {
  _bytes += bytesOf(added);
  while (_messages.size() > _maxCount || _bytes > kMaxBytes) {
    pop();
    ++_dropped;
  }
}

}  // namespace inputbus::bridge
