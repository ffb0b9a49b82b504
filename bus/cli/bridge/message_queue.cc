#include "bus/cli/bridge/message_queue.h"

namespace inputbus::bridge {
namespace {

std::size_t bytesOf(const Message& message) { return message.subject.size() + message.payload.size(); }

}  // namespace

void MessageQueue::push(Message message) {
  const detail::Lock lock(_mutex);
  ++_counts.waiting;
  makeRoom(_messages.emplace_back(std::move(message)));
  _reader.wake();
}

std::optional<Message> MessageQueue::take() {
  const detail::Lock lock(_mutex);
  return _messages.empty() ? std::nullopt : std::optional(popOldest());
}

void MessageQueue::putBack(Message message) {
  const detail::Lock lock(_mutex);
  makeRoom(_messages.emplace_front(std::move(message)));
}

MessageQueue::Counts MessageQueue::counts() const {
  const detail::Lock lock(_mutex);
  return _counts;
}

void MessageQueue::settle(std::uint64_t delivered) {
  const detail::Lock lock(_mutex);
  --_counts.waiting;
  _counts.delivered += delivered;
}

void MessageQueue::makeRoom(const Message& added) {
  for (_bytes += bytesOf(added); _messages.size() > _maxCount || _bytes > kMaxBytes; popOldest()) {
    --_counts.waiting;
    if (_losses != nullptr) _losses->drop(Cause::Backlog, "the backlog was full");
  }
}

Message MessageQueue::popOldest() {
  Message oldest = std::move(_messages.front());
  _messages.pop_front();
  _bytes -= bytesOf(oldest);
  return oldest;
}

}  // namespace inputbus::bridge
