#pragma once

#include <atomic>
#include <cstdint>

#include "inputbus/bus/system/dispatch_role.h"
#include "inputbus/core/base/cache_line.h"

namespace inputbus::detail {

// The one word that all posts to one class of lane share: the next ticket, and the bits "asleep",
// "closed" and "traced".
//
// It changes only by acq_rel read-modify-writes. So whoever reads it has seen everything that any post with a
// lower ticket did before it took that ticket, and every post that had returned by then.
class alignas(kCacheLine) Gate {
 public:
  struct State {
    std::uint64_t word;

    std::uint64_t ticket() const { return word >> kTicketShift; }
    std::uint64_t shiftedTicket() const { return word & ~(kOneTicket - 1); }
    bool isAsleep() const { return (word & kAsleep) != 0; }
    bool isClosed() const { return (word & kClosed) != 0; }
    bool isTraced() const { return (word & kTraced) != 0; }
    bool isPlain() const { return (word & (kAsleep | kClosed | kTraced)) == 0; }
  };

  static constexpr int kTicketShift = 8;

  State read() const { return {_word.load(std::memory_order_acquire)}; }

  // Each returns the state before the change.
  State takeTicket() { return {_word.fetch_add(kOneTicket, std::memory_order_acq_rel)}; }
  State close() { return {_word.fetch_or(kClosed, std::memory_order_acq_rel)}; }
  State fallAsleep() INPUTBUS_CONSUMER {
    _sleepNumber.store(_sleepNumber.load(std::memory_order_relaxed) + 1, std::memory_order_release);
    return {_word.fetch_or(kAsleep, std::memory_order_acq_rel)};
  }
  void wakeUp() INPUTBUS_CONSUMER { _word.fetch_and(~kAsleep, std::memory_order_acq_rel); }

  // Sends posts down their slow path, where Causes can see them.
  void setTraced(bool isTraced) {
    isTraced ? _word.fetch_or(kTraced, std::memory_order_acq_rel)
             : _word.fetch_and(~kTraced, std::memory_order_acq_rel);
  }

  // Who saw the asleep bit reads the number of that sleep or a later one, and rings once for each number.
  std::uint64_t sleepNumber() const { return _sleepNumber.load(std::memory_order_acquire); }

  // Tickets that will never be enqueued: the gate was closed, or memory ran out. Whoever reads the count and
  // then the word sees all of those tickets in it.
  void voidTicket() { _voided.fetch_add(1, std::memory_order_release); }
  std::uint64_t voidedTickets() const { return _voided.load(std::memory_order_acquire); }

 private:
  static constexpr std::uint64_t kAsleep = 1;
  static constexpr std::uint64_t kClosed = 2;
  static constexpr std::uint64_t kTraced = 4;
  static constexpr std::uint64_t kOneTicket = std::uint64_t{1} << kTicketShift;

  std::atomic<std::uint64_t> _word = 0;

  // Release pairs with sleepNumber(): a ring for a sleep comes after the consumer cleared the bell for it.
  alignas(kCacheLine) std::atomic<std::uint64_t> _sleepNumber = 0;
  std::atomic<std::uint64_t> _voided = 0;
};

}  // namespace inputbus::detail
