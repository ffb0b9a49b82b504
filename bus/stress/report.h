#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "inputbus/bus/stats.h"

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

struct Report {
  std::chrono::duration<double> time{0};
  Stats stats;
  Latency latency;
  std::uint64_t batonPasses = 0;
  std::uint64_t listenerCalls = 0;
  Violations violations;
};

// Called about ten times a second with the share that is done. False ends the run early.
using Progress = std::function<bool(double share)>;

}  // namespace inputbus::stress
