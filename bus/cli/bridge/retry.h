#pragma once

#include <algorithm>
#include <chrono>
#include <random>
#include <utility>

#include "bus/cli/bridge/bridge_options.h"

namespace inputbus::bridge {

using Clock = std::chrono::steady_clock;

// For poll(): never negative, and rounded up.
inline int millisecondsUntil(Clock::time_point time) {
  return static_cast<int>(
      std::max(std::chrono::ceil<std::chrono::milliseconds>(time - Clock::now()).count(), 0L));
}

// Paces the attempts to reach one side, and logs each change rather than each attempt. For one thread.
class Retry {
 public:
  static constexpr std::chrono::milliseconds kLongestDelay{2000};

  Retry(std::string peer, Log log) : _peer(std::move(peer)), _log(std::move(log)) {}

  void succeed() {
    _log("connected to " + _peer);
    _cause.clear();
    _connected = Clock::now();
  }

  // Returns when to try again. The delay varies, so that a fleet does not come back all at once.
  Clock::time_point fail(const std::string& cause) {
    if (std::exchange(_cause, cause) != cause) _log("warning: " + _peer + ": " + cause + "; trying again");
    const auto connected = std::exchange(_connected, std::nullopt);
    const bool wasSteady = connected && Clock::now() - *connected > kLongestDelay;
    _delay = wasSteady ? kShortestDelay : std::min(2 * _delay, kLongestDelay);
    return Clock::now() + _delay * std::uniform_int_distribution(50, 100)(_random) / 100;
  }

 private:
  static constexpr std::chrono::milliseconds kShortestDelay{50};

  const std::string _peer;
  const Log _log;
  std::string _cause;
  std::optional<Clock::time_point> _connected;
  std::chrono::milliseconds _delay = kShortestDelay;
  std::minstd_rand _random{std::random_device()()};
};

}  // namespace inputbus::bridge
