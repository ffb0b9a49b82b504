// Runs the library and its peers, and prints medians and ratios. Google Benchmark's flags apply, such as
// --benchmark_filter=post/ and --benchmark_repetitions=31. docs/performance.md describes each trial.

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <map>
#include <stdexcept>
#include <vector>

#include "tests/bench/suite.h"
#include "tests/support/steady_stream.h"

namespace inputbus::bench {
namespace {

std::vector<Comparison> comparisons;

class RatioReporter : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override {
    PrintBasicContext(&GetErrorStream(), context);
    return true;
  }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.aggregate_name == "median" || run.repetitions == 1)
        _medians[run.run_name.function_name] = run.counters.at("ns");
    }
  }

  void Finalize() override {
    fmt::print("{:<32}{:>10}  {:<30}{:>10}{:>8}  {}\n", "ours", "ns", "peer", "ns", "ratio", "target");
    for (const auto& [ours, peer, goal, target] : comparisons) {
      if (!_medians.contains(ours) || !_medians.contains(peer)) continue;
      const bool isSpeed = goal == Comparison::FasterBy;
      const double ratio = isSpeed ? _medians[peer] / _medians[ours] : _medians[ours] / _medians[peer];
      fmt::print("{:<32}{:>10.1f}  {:<30}{:>10.1f}{:>8.2f}  {}", ours, _medians[ours], peer, _medians[peer],
                 ratio, isSpeed ? "speed" : "cost ");
      if (target) {
        const bool isMet = isSpeed ? ratio >= *target : ratio <= *target;
        fmt::print(" {} {:<5}{}", isSpeed ? ">=" : "<=", *target, isMet ? "met" : "MISSED");
      }
      fmt::print("\n");
    }
  }

 private:
  std::map<std::string, double> _medians;
};

}  // namespace

void addTrial(const std::string& name, Trial trial) {
  const auto run = [trial = std::move(trial)](benchmark::State& state) {
    for ([[maybe_unused]] auto once : state) state.counters["ns"] = trial();
  };
  benchmark::RegisterBenchmark(name.c_str(), run)->Iterations(1);
}

void addComparison(const Comparison& comparison) { comparisons.push_back(comparison); }

void expect(bool condition, const char* what) {
  if (!condition) throw std::logic_error(std::string("a trial went wrong: ") + what);
}

}  // namespace inputbus::bench

int main(int argc, char** argv) {
  using namespace inputbus;
  std::string interleave = "--benchmark_enable_random_interleaving";
  std::string repetitions = "--benchmark_repetitions=15";
  std::vector<char*> arguments(argv, argv + argc);
  arguments.insert(arguments.begin() + 1, {interleave.data(), repetitions.data()});
  int count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data());
  if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) return 2;

  bench::addPostTrials();
  bench::addDispatchTrials();
  bench::addSceneTrials();
  bench::addJournalTrials();
  bench::addWakeTrials();
  bench::RatioReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);

  fmt::print("\nallocations in a steady stream (target: none)\n");
  for (const test::SteadyStream& stream : test::steadyStreams()) {
    fmt::print("  {:<40}{}\n", stream.name, test::countAllocations(stream));
  }
  fmt::print("\nheap for each of 500 producers that have posted once (target: 48 KiB)\n");
  for (const test::SteadyStream& stream : test::steadyStreams()) {
    fmt::print("  {:<40}{} KiB\n", stream.name, (test::heapOfAQuietProducer(stream) + 1023) / 1024);
  }
}
