#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>

#include "inputbus/bus/bus.h"
#include "inputbus/core/base/printable.h"

namespace inputbus::cli {

// Shows other threads whether the dispatch thread is well. That thread calls enter(); the rest is safe on any
// thread.
class Pulse {
 public:
  enum class State {
    Working,
    Waiting,   // For something to do.
    InScript,  // Outside its listeners: the top level, or the finalizers at its end.
  };

  // Compares each look with the one before. For one thread.
  class Watch {
   public:
    explicit Watch(const Pulse& pulse) : _pulse(pulse), _beats(pulse.countBeats()) {}

    // Whether the thread is waiting, or has finished something since the last look.
    bool isBeating() {
      const std::uint64_t before = std::exchange(_beats, _pulse.countBeats());
      return _beats != before || _pulse._state.load(std::memory_order_relaxed) == State::Waiting;
    }

   private:
    const Pulse& _pulse;
    std::uint64_t _beats;
  };

  explicit Pulse(const Bus& bus) : _bus(bus) {}

  void enter(State state) {
    _changes.fetch_add(1, std::memory_order_relaxed);
    _state.store(state, std::memory_order_relaxed);
  }

  // Names the user's code that has the thread, if any has.
  std::optional<std::string> findHolder() const {
    if (const auto label = _bus.getRunningListener()) return "listener " + detail::quote(*label);
    if (_state.load(std::memory_order_relaxed) == State::InScript) return "the script";
    return std::nullopt;
  }

 private:
  // One pump can be long, so each of its events counts too.
  std::uint64_t countBeats() const {
    return _changes.load(std::memory_order_relaxed) + _bus.getStats().dispatched;
  }

  const Bus& _bus;
  // Neither orders anything else.
  std::atomic<State> _state = State::Working;
  std::atomic<std::uint64_t> _changes = 0;
};

}  // namespace inputbus::cli
