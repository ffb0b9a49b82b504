#pragma once

#include <array>
#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "input/system/rate_limit.h"
#include "inputbus/core/base/mutex.h"

namespace inputbus::bridge {

// Why a message did not get through. docs/bridge.md explains each.
enum class Cause { Backlog, Broker, Missed, Payload, Service, Stop };

// Counts and logs all that the bridge does not deliver. Safe on any thread.
class Losses {
 public:
  // `reason` follows "because".
  void drop(Cause cause, const std::string& reason, std::uint64_t count = 1);

  // A time in which messages may have been lost, and nobody can tell how many.
  void noteGap(const std::string& description);

  // Logs the drops that came too soon after others, once it is their turn or if this is the last chance.
  void logHeldBack(bool isLastChance = false);

  void addTo(nlohmann::json& health) const;

 private:
  static constexpr std::array kNames{"backlog", "broker", "missed", "payload", "service", "stop"};

  struct Drops {
    void log();

    std::uint64_t count = 0;
    std::uint64_t logged = 0;
    std::string lastReason;
    detail::RateLimit lines{1, std::chrono::seconds(10)};
  };

  mutable detail::Mutex _mutex;
  std::array<Drops, kNames.size()> _drops INPUTBUS_GUARDED_BY(_mutex);
  std::uint64_t _gaps INPUTBUS_GUARDED_BY(_mutex) = 0;
  std::string _lastGap INPUTBUS_GUARDED_BY(_mutex);
};

}  // namespace inputbus::bridge
