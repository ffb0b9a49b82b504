#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <latch>
#include <thread>
#include <vector>

#include "tests/bench/suite.h"

// What every way of getting events from producers to a listener is measured with.
namespace inputbus::bench {

struct Payload {
  std::uint64_t value = 0;
  std::array<std::uint64_t, 2> rest{};
};
static_assert(sizeof(Payload) == 24);

struct Load {
  int producers;
  std::uint64_t each;

  std::uint64_t total() const { return each * producers; }
};

// The listener's work. It has a cache line to itself, as the state of a real listener would.
struct alignas(64) Tally {
  void add(const Payload& payload) {
    sum += payload.value;
    ++count;
  }

  std::uint64_t sum = 0;
  std::uint64_t count = 0;
};

// Times from the producers' start until `finish` returns. `produce(index)` posts the values 0 to load.each
// - 1.
template <class Produce, class Finish>
double timePosts(Load load, const Tally& tally, const Produce& produce, const Finish& finish) {
  std::latch ready(load.producers);
  std::latch go(1);
  std::vector<std::jthread> threads(load.producers);
  for (int index = 0; index < load.producers; ++index) {
    threads[index] = std::jthread([&, index] {
      ready.count_down();
      go.wait();
      produce(index);
    });
  }
  ready.wait();
  const double cost = nanosecondsEach(load.total(), [&] {
    go.count_down();
    threads.clear();
    finish();
  });
  expect(tally.sum == load.producers * (load.each * (load.each - 1) / 2), "events were lost");
  return cost;
}

double postThroughMutexAndFunctions(Load load);
double postThroughMutexAndVector(Load load);
double postThroughBareQueue(Load load);
double postThroughVyukovQueue(Load load);
double postThroughAtomicQueue(Load load);
double postThroughAsio(Load load);
double postThroughSdl(Load load);
double postThroughSignals2(Load load);
double postThroughSigc(Load load);

}  // namespace inputbus::bench
