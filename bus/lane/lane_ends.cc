// The two ends of a lane's queue. They are a file of their own so that the queue's code is inlined into them.

#include "inputbus/bus/lane/lane.h"

namespace inputbus::detail {
namespace {

// An output iterator that writes to each slot that it empties.
//
// A cache line that the consumer has only read stays shared, and the producer's locked instruction then waits
// for it to be won back, line after line. One that the consumer has written is simply gone, and the
// producer's processor fetches it ahead of need. On an AMD EPYC that made a post several times faster; a
// prefetch instruction did nothing.
struct SlotEmptier {
  SlotEmptier& operator*() noexcept { return *this; }
  SlotEmptier& operator++() noexcept { return ++next, *this; }
  SlotEmptier operator++(int) noexcept { return {next++}; }

  SlotEmptier& operator=(Message&& slot) noexcept {
    *next = slot;
    static_cast<volatile Message&>(slot).stamp = 0;
    return *this;
  }

  Message* next;
};

}  // namespace

std::size_t Lane::take(std::span<Message> batch) {
  return _queue.try_dequeue_bulk_from_producer(_token, SlotEmptier{batch.data()}, batch.size());
}

[[gnu::flatten]] PostResult Lane::sendWords(std::uint64_t head, std::uint64_t first, std::uint64_t second,
                                            std::uint64_t third, std::uint64_t fourth, std::uint64_t stamp) {
  const Gate::State before = _gate.takeTickets(1);
  const auto build = [&] {
    Message message;
    message.stamp = stamp | before.shiftedTicket();
    message.head = head;
    message.body = {first, second, third, fourth};
    return message;
  };
  if (!before.isPlain() || !_queue.try_enqueue(_token, build())) [[unlikely]] {
    return sendSlowly(build(), before);
  }
  _counters.sent.add();
  return PostResult::Accepted;
}

}  // namespace inputbus::detail
