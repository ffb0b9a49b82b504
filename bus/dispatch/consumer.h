#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "bus/dispatch/adapter_slot.h"
#include "bus/dispatch/courier.h"
#include "bus/dispatch/flush_barrier.h"
#include "bus/dispatch/merger.h"
#include "bus/dispatch/watchdog.h"
#include "bus/lane/hub.h"
#include "inputbus/bus/bus_options.h"

namespace inputbus::detail {

// Runs rounds, and sleeps between them without losing a wake-up. It belongs to the dispatch thread.
//
// It sets the gate's asleep bit before it sleeps, and only it clears the bit. It sleeps without limit only if
// it has dealt with every ticket. A post in flight may not have seen the bit, so then it naps, longer each
// time.
class Consumer {
 public:
  Consumer(Hub& hub, FlushBarrier& flushes, BusPort port, BusLog& log, const BusOptions& options);

  // Dispatches and sleeps until the gate is closed and every ticket has been dealt with.
  void runToEnd();

  // One round for a host, after which the doorbell rings when there is more. Returns the events dispatched.
  std::size_t pump(Merger::Deadline deadline);

  // The gate is closed. Destroys what is queued, lets go of the lanes, and returns how many events were lost.
  std::size_t discardRest();

  void stopWatchdog() { _watchdog.stop(); }
  Courier& courier() { return _courier; }
  AdapterSlot& adapter() { return _adapter; }

 private:
  struct Round {
    std::uint64_t mark = 0;
    std::uint64_t messages = 0;
    bool isCutShort = false;
  };

  // A flush that a round with a deadline could not serve.
  struct PendingFlush {
    std::uint64_t request;
    std::uint64_t mark;
  };

  // Unless `mustBeWhole`, a round that has delivered something may leave the rest to the next.
  Round round(Merger::Deadline deadline, bool mustBeWhole);
  void serveFlushes(std::uint64_t request, const Round& round, bool isWhole);
  void end();

  bool hasNews(std::uint64_t mark) const;
  bool waitAwake(std::uint64_t mark) const;
  void sleep(std::uint64_t mark);
  void wakeUp();
  std::chrono::nanoseconds nextNap();

  Hub& _hub;
  FlushBarrier& _flushes;
  const std::chrono::microseconds _spin;
  Courier _courier;
  Merger _merger;
  Watchdog _watchdog;
  AdapterSlot _adapter;
  std::optional<PendingFlush> _pendingFlush;
  int _napsInARow = 0;
  bool _isDiscarding = false;
  bool _hasEnded = false;
};

}  // namespace inputbus::detail
