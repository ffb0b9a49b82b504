#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

#include "inputbus/input/producer_options.h"

namespace inputbus {

// accepted = dispatched + merged + dropped + depth.
struct Stats {
  std::uint64_t accepted = 0;
  std::uint64_t dispatched = 0;
  std::uint64_t merged = 0;  // Became part of another event.
  // A release with no press, a press past a full lane, or left when the director was reset or a pumped bus
  // died.
  std::uint64_t dropped = 0;
  std::uint64_t refused = 0;   // Gave Full or Closed.
  std::uint64_t depth = 0;     // Waiting, or being dispatched.
  std::uint64_t maxDepth = 0;  // Of one lane, sampled as it is drained and whenever it is full.
  std::uint64_t exceptions = 0;
  std::uint64_t ignoredTouches = 0;  // Fingers that came while 64 were down.
  std::uint64_t unheard = 0;         // Queued custom events for which no listener was called.
  std::uint64_t mismatched = 0;      // Times that a typed listener passed over a payload of another type.
};

struct ProducerStats {
  int id = 0;
  std::string name;
  Stats stats;
  Priority priority = Priority::Normal;
};

struct JournalStats {
  enum class State { Recording, Paused, Failing, Closed };

  std::string path;
  State state = State::Recording;
  std::string error;        // Why it is failing.
  std::uint64_t lost = 0;   // As Journal::getLostCount.
  std::uint64_t bytes = 0;  // That it has written.
};

constexpr std::string_view toString(JournalStats::State state) {
  constexpr std::array kNames = {"recording", "paused", "failing", "closed"};
  return kNames.at(static_cast<std::size_t>(state));
}

// From a post to the start of its dispatch. A percentile is at most 7% too high.
struct Latency {
  std::uint64_t samples = 0;
  std::chrono::nanoseconds p50{0};
  std::chrono::nanoseconds p90{0};
  std::chrono::nanoseconds p99{0};
  std::chrono::nanoseconds p999{0};
  std::chrono::nanoseconds max{0};
};

}  // namespace inputbus
