#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <thread>

#include "bus/dispatch/bus_log.h"
#include "core/watch_port.h"
#include "inputbus/bus/system/signal.h"

namespace inputbus::detail {

// Logs which listener holds the dispatch thread past a limit, while it still does.
//
// Its own thread looks four times in each limit, and only while a round is running; otherwise it is parked.
// So the dispatch thread reads no clock, and an idle bus has no timer.
class Watchdog {
 public:
  // `progress` changes with every message. A limit of 0 starts no thread.
  Watchdog(WatchPort port, std::function<std::uint64_t()> progress, BusLog& log,
           std::chrono::milliseconds limit);
  ~Watchdog() { stop(); }

  // Around a round.
  void beginRound() INPUTBUS_CONSUMER {
    if (_state.exchange(State::InRound) == State::Parked) _signal.raise();
  }
  void endRound() INPUTBUS_CONSUMER { _state.store(State::Between, std::memory_order_release); }

  void stop();

 private:
  enum class State { InRound, Between, Parked };

  void run();
  void watchRounds();

  // Waits for a quarter of the limit. False if it is to stop.
  bool tick();

  const WatchPort _port;
  const std::function<std::uint64_t()> _progress;
  BusLog& _log;
  const std::chrono::milliseconds _limit;

  // Only the watchdog parks, by compare-exchange from Between; so beginRound() sees it, and wakes it.
  std::atomic<State> _state = State::Between;
  std::atomic<bool> _isStopping = false;
  Signal _signal;
  std::thread _thread;
};

}  // namespace inputbus::detail
