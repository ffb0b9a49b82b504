#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

namespace inputbus::bench {

// One short run. It returns a cost in nanoseconds: of an event, an operation or a wake-up.
using Trial = std::function<double()>;

// The ratio of two trials' median costs, and its target if it has one.
struct Comparison {
  enum Goal { FasterBy, CostsAtMost };

  std::string ours;
  std::string peer;
  Goal goal;
  std::optional<double> target;
};

// Trials run under Google Benchmark, interleaved at random, so that a noisy moment falls on both sides of a
// ratio.
void addTrial(const std::string& name, Trial trial);
void addComparison(const Comparison& comparison);

void addPostTrials();
void addWakeTrials();
void addDispatchTrials();
void addSceneTrials();
void addJournalTrials();

using Clock = std::chrono::steady_clock;

template <class Work>
double nanosecondsEach(std::size_t count, const Work& work) {
  const auto start = Clock::now();
  work();
  return std::chrono::duration<double, std::nano>(Clock::now() - start).count() / static_cast<double>(count);
}

// Ends the benchmark if a trial did not do its work.
void expect(bool condition, const char* what);

}  // namespace inputbus::bench
