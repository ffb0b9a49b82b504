#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "inputbus/bus/lane/message.h"

namespace inputbus::detail {

// A lane's messages, from one producer to the consumer. It has no bound of its own.
//
// Messages are written and read in place, in blocks. Two moodycamel queues carry the blocks: to the consumer
// as the producer begins them, and back once they are empty. A slot's stamp says whether it holds a message,
// so the two sides share no index.
class LaneQueue {
 public:
  static constexpr std::size_t kBlockSize = 256;

  // It starts with one block, and keeps no more than `places` messages need once it has drained.
  explicit LaneQueue(std::size_t places);
  ~LaneQueue();

  // The producer's side.

  // From now on, so many messages fit with no allocation.
  void reserve(std::size_t places);

  bool hasSlot() const { return _next != _end; }

  // False if memory has run out.
  bool findSlot() noexcept { return hasSlot() || beginBlock(); }

  // There must be a slot. Release pairs with stampOf().
  [[gnu::always_inline]] void push(const Message& message) {
    Message* slot = _next++;
    slot->head = message.head;
    slot->body[0] = message.body[0];
    slot->body[1] = message.body[1];
    slot->body[2] = message.body[2];
    slot->body[3] = message.body[3];
    std::atomic_ref(slot->stamp).store(message.stamp, std::memory_order_release);
  }

  // The consumer's side.

  // Its ticket is above all others.
  static constexpr std::uint64_t kEmpty = UINT64_MAX;

  // The rest of the slot may be read once this is not kEmpty.
  static std::uint64_t stampOf(Message& slot) {
    return std::atomic_ref(slot.stamp).load(std::memory_order_acquire);
  }

  // Gives back the block that has been read to its end, and returns the first slot of the next. Null if the
  // producer has not begun one yet.
  Message* turnBlock() INPUTBUS_CONSUMER;

 private:
  struct Blocks;

  bool beginBlock() noexcept;

  const std::unique_ptr<Blocks> _blocks;
  alignas(kCacheLine) Message* _next = nullptr;
  Message* _end = nullptr;
};

}  // namespace inputbus::detail
