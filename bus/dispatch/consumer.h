#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "bus/dispatch/adapter_slot.h"
#include "bus/dispatch/courier.h"
#include "bus/dispatch/flood_sense.h"
#include "bus/dispatch/flush_barrier.h"
#include "bus/dispatch/merger.h"
#include "bus/dispatch/watchdog.h"
#include "bus/lane/hub.h"
#include "inputbus/bus/bus_options.h"

namespace inputbus::detail {

// Runs rounds, and sleeps between them without losing a wake-up. It belongs to the dispatch thread.
//
// A round is a pass over the input lanes and then one over the normal lanes. The consumer sets the gates'
// asleep bits before it sleeps, and only it clears them. It sleeps without limit only if it has dealt with
// every ticket. A post in flight may not have seen the bit, so then it naps, longer each time.
class Consumer {
 public:
  Consumer(Hub& hub, FlushBarrier& flushes, BusPort port, BusLog& log, const BusOptions& options);

  // Dispatches and sleeps until the gates are closed and every ticket has been dealt with.
  void runToEnd();

  // One round for a host, after which the doorbell rings when there is more. Returns the events dispatched.
  std::size_t pump(RoundLimits limits);

  // The gates are closed. Destroys what is queued, lets go of the lanes, and returns how many events were
  // lost.
  std::size_t discardRest();

  void stopWatchdog() { _watchdog.stop(); }
  Courier& courier() { return _courier; }
  AdapterSlot& adapter() { return _adapter; }

 private:
  using Marks = ByPriority<std::uint64_t>;

  struct Round {
    bool is(Merger::Pass pass) const { return passes.input == pass || passes.normal == pass; }

    Marks marks;
    ByPriority<Merger::Pass> passes = {Merger::Pass::Whole, Merger::Pass::Whole};
    std::uint64_t messages = 0;
  };

  // A flush that a round with a deadline could not serve.
  struct PendingFlush {
    std::uint64_t request;
    Marks marks;
    ByPriority<bool> isReached;
  };

  // Since these marks, input has taken the whole budget of every round.
  struct InputStreak {
    Marks marks;
    int rounds = 0;
    bool isReached = false;
  };

  // Unless `mustBeWhole`, a round that has delivered something may leave the rest to the next.
  Round round(RoundLimits limits, bool mustBeWhole);
  void drain(Round& round, const Budget& budget, bool mustBeWhole);
  void limitInputStreak(Round& round);
  void serveFlushes(std::uint64_t request, const Round& round);
  void end();

  bool hasFinished() const { return _input.hasFinished() && _normal.hasFinished(); }
  std::uint64_t progress() const { return _input.progress().peek() + _normal.progress().peek(); }
  bool hasNews() const;
  bool waitAwake(std::chrono::nanoseconds shortestSpin) const;
  void sleep();
  void doze();
  void wakeUp();
  std::chrono::nanoseconds nextNap();

  Hub& _hub;
  FlushBarrier& _flushes;
  const std::chrono::microseconds _spin;
  Courier _courier;
  Merger _input{_hub, _courier};
  Merger _normal{_hub, _courier, _input};
  Watchdog _watchdog;
  AdapterSlot _adapter;
  FloodSense _flood;
  std::optional<PendingFlush> _pendingFlush;
  std::optional<InputStreak> _inputStreak;
  int _napsInARow = 0;
  bool _isDiscarding = false;
  bool _hasEnded = false;
};

}  // namespace inputbus::detail
