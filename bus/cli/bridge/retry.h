#pragma once

#include <algorithm>
#include <random>
#include <utility>

#include "bus/cli/bridge/loop.h"
#include "bus/cli/terminal/messages.h"

namespace inputbus::bridge {

// Paces the attempts to reach one side, and logs each change rather than each attempt. For one thread.
class Retry {
 public:
  Retry(std::string peer, std::chrono::milliseconds longestDelay)
      : _peer(std::move(peer)), _longestDelay(longestDelay) {}

  // For a failure that was not the peer's fault.
  void startAfresh() { _delay = kShortestDelay; }

  void succeed() {
    cli::printMessage("connected to " + _peer);
    _cause.clear();
    _connected = Clock::now();
  }

  // Returns when to try again. The delay varies, so that a fleet does not come back all at once.
  Clock::time_point fail(const std::string& cause) {
    if (std::exchange(_cause, cause) != cause) cli::printWarning(_peer + ": " + cause + "; trying again");
    const auto connected = std::exchange(_connected, std::nullopt);
    const bool wasSteady = connected && Clock::now() - *connected > _longestDelay;
    _delay = wasSteady ? kShortestDelay : std::min(2 * _delay, _longestDelay);
    return Clock::now() + _delay * std::uniform_int_distribution(50, 100)(_random) / 100;
  }

 private:
  static constexpr std::chrono::milliseconds kShortestDelay{50};

  const std::string _peer;
  const std::chrono::milliseconds _longestDelay;
  std::string _cause;
  std::optional<Clock::time_point> _connected;
  std::chrono::milliseconds _delay = kShortestDelay;
  std::minstd_rand _random{std::random_device()()};
};

}  // namespace inputbus::bridge
