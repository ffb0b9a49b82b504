#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "inputbus/bus/bus.h"

namespace inputbus::stress {

// The broken promises that a run has seen. For one thread at a time.
class Violations {
 public:
  void add(std::string description) {
    if (++_count <= kMostKept) _first.push_back(std::move(description));
  }

  std::uint64_t count() const { return _count; }
  const std::vector<std::string>& first() const { return _first; }

 private:
  static constexpr std::size_t kMostKept = 10;

  std::uint64_t _count = 0;
  std::vector<std::string> _first;
};

// Normal events that began while an input event was waiting. The one that was running at its post is not
// counted.
struct Overtaking {
  std::uint64_t probes = 0;  // Input events that were watched.
  std::uint64_t total = 0;
  std::uint64_t most = 0;  // For one of them.
};

struct Report {
  std::chrono::duration<double> time{0};
  Stats stats;
  Latency latency;  // Of all lanes.
  Latency inputLatency;
  Latency normalLatency;
  Overtaking aheadOfInput;
  std::uint64_t batonPasses = 0;
  std::uint64_t listenerCalls = 0;
  Violations violations;

  void readLatencies(const Bus& bus) {
    latency = bus.getLatency();
    inputLatency = bus.getLatency(Priority::Input);
    normalLatency = bus.getLatency(Priority::Normal);
  }
};

// Called about ten times a second with the share that is done. False ends the run early.
using Progress = std::function<bool(double share)>;

}  // namespace inputbus::stress
