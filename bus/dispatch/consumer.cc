#include "bus/dispatch/consumer.h"

#include <algorithm>

namespace inputbus::detail {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// About what a sleep and a wake-up cost. It never yields instead: on a busy machine that gives away a whole
// time slice, during which no post would wake it.
constexpr std::chrono::microseconds kShortestSpin = 5us;
constexpr int kLooksPerClockReading = 16;
constexpr std::chrono::nanoseconds kShortestNap = 50us;
constexpr std::chrono::nanoseconds kLongestNap = 10ms;

// Reading the gate takes its cache line from the producers. After a round of fewer messages than this, but
// more than one, they are left alone for a moment.
constexpr std::uint64_t kWorthwhileRound = 256;
constexpr std::chrono::nanoseconds kMoment = 3us;

// Leaves the core to its other hardware thread, which may be a producer.
void relax() {
#if defined(__x86_64__) || defined(__i386__)
  __builtin_ia32_pause();
#elif defined(__aarch64__) || defined(__arm__)
  asm volatile("yield");
#endif
}

void spinFor(std::chrono::nanoseconds time) {
  for (const auto end = Clock::now() + time; Clock::now() < end;) relax();
}

}  // namespace

Consumer::Consumer(Hub& hub, FlushBarrier& flushes, BusPort port, BusLog& log, const BusOptions& options)
    : _hub(hub),
      _flushes(flushes),
      _spin(options.spin),
      _courier(port, log, options.mergeMoves),
      _merger(hub, _courier),
      _watchdog(port, _merger.progress(), log, options.watchdogLimit) {
  _hub.mergesMoves = options.mergeMoves;
  _hub.gate.fallAsleep();
}

void Consumer::runToEnd() {
  _hub.doorbell.setWaitsOnThread(true);
  wakeUp();
  while (!_hasEnded) {
    const Round last = round(std::nullopt, false);
    if (last.messages > 1 && last.messages < kWorthwhileRound) spinFor(kMoment);
    if (last.messages == 0 && !_hasEnded && !waitAwake(last.mark)) sleep(last.mark);
  }
}

std::size_t Consumer::pump(Merger::Deadline deadline) {
  wakeUp();
  if (_hasEnded) return 0;
  const std::size_t before = _courier.dispatchedCount();
  const Round last = round(deadline, true);
  const std::uint64_t ticket = _hub.gate.fallAsleep().ticket();
  if (!_hasEnded && !_merger.hasFinished(ticket)) {
    if (last.isCutShort || ticket != last.mark) {
      _hub.doorbell.ring();
    } else {
      _hub.doorbell.ringAfter(nextNap());
    }
  }
  return _courier.dispatchedCount() - before;
}

std::size_t Consumer::discardRest() {
  _isDiscarding = true;
  _courier.startDiscarding();
  runToEnd();
  _courier.forgetStreams();
  _merger.releaseLanes();
  return _courier.discardedCount();
}

Consumer::Round Consumer::round(Merger::Deadline deadline, bool mustBeWhole) {
  const std::uint64_t flushRequest = _flushes.requested();
  const std::uint64_t before = _merger.progress().peek();
  const Gate::State gate = _merger.readMark();
  Round result = {.mark = gate.ticket()};
  bool isWhole = true;

  if (!_merger.hasFinished(result.mark)) {
    _watchdog.beginRound();
    const bool hasDelivered = _merger.drainBusyLane(deadline);
    if (hasDelivered && !_merger.hasFinished(result.mark)) {
      result.isCutShort = _merger.isOutOfTime(deadline);
      isWhole = !result.isCutShort && (mustBeWhole || !_flushes.isServed(flushRequest));
    }
    if (isWhole && !_merger.drainAllLanes(deadline)) {
      result.isCutShort = true;
      isWhole = false;
    }
    _watchdog.endRound();
    if (_merger.hasFinished(result.mark)) _hub.lanes.trimSpares();
  }

  result.messages = _merger.progress().peek() - before;
  if (result.messages > 0) _napsInARow = 0;
  if (gate.isClosed() && _merger.hasFinished(result.mark)) end();
  serveFlushes(flushRequest, result, isWhole);
  return result;
}

void Consumer::serveFlushes(std::uint64_t request, const Round& round, bool isWhole) {
  // A host whose budget never covers a whole round still comes, in ticket order, to the mark that a flush
  // first met.
  if (_pendingFlush && (isWhole || _merger.hasReached(_pendingFlush->mark))) {
    _flushes.serve(_pendingFlush->request);
    _pendingFlush.reset();
  }
  if (isWhole) {
    _flushes.serve(request);
  } else if (!_pendingFlush && !_flushes.isServed(request)) {
    _pendingFlush = {request, round.mark};
  }
}

void Consumer::end() {
  _hasEnded = true;
  if (!_isDiscarding) {
    _watchdog.beginRound();
    _courier.closeStreams(CancelReason::BusStopped);
    _watchdog.endRound();
  }
  if (const auto adapter = _adapter.find()) adapter->onBusEnded();
  _hub.lanes.shutDown();
  _flushes.serve(FlushBarrier::kAll);
}

bool Consumer::hasNews(std::uint64_t mark) const {
  return _hub.gate.read().ticket() != mark || !_flushes.isServed(_flushes.requested());
}

bool Consumer::waitAwake(std::uint64_t mark) const {
  if (_napsInARow > 0) return false;
  const auto end =
      Clock::now() + (_merger.hasFinished(mark) ? std::max(_spin, kShortestSpin) : kShortestSpin);
  do {
    for (int look = 0; look < kLooksPerClockReading; ++look) {
      if (hasNews(mark)) return true;
      relax();
    }
  } while (Clock::now() < end && !_hub.gate.read().isClosed());
  return false;
}

void Consumer::sleep(std::uint64_t mark) {
  if (_hub.gate.fallAsleep().ticket() == mark) {
    _hub.doorbell.wait(_merger.hasFinished(mark) ? std::nullopt : std::optional(nextNap()));
  }
  wakeUp();
}

void Consumer::wakeUp() {
  _hub.gate.wakeUp();
  _hub.doorbell.clear();
}

std::chrono::nanoseconds Consumer::nextNap() {
  const std::chrono::nanoseconds nap = kShortestNap * (1 << _napsInARow);
  if (nap < kLongestNap) ++_napsInARow;
  return std::min(nap, kLongestNap);
}

}  // namespace inputbus::detail
