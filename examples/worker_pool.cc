// A pool of workers counts primes. One listener adds up their results, and needs no lock to do it.
//
//   bazel run //examples:worker_pool

#include <inputbus/inputbus.h>

#include <atomic>
#include <iostream>
#include <string>
#include <thread>
#include <vector>

using namespace inputbus;

namespace {

constexpr int kWorkers = 4;
constexpr int kJobs = 100;
constexpr int kNumbersPerJob = 10'000;

bool isPrime(int number) {
  for (int divisor = 2; divisor * divisor <= number; ++divisor) {
    if (number % divisor == 0) return false;
  }
  return number >= 2;
}

std::vector<int> findPrimes(int job) {
  std::vector<int> primes;
  for (int number = job * kNumbersPerJob; number < (job + 1) * kNumbersPerJob; ++number) {
    if (isPrime(number)) primes.push_back(number);
  }
  return primes;
}

}  // namespace

int main() {
  EventDispatcher dispatcher;
  const EventName found("primes_found");

  int jobsDone = 0;
  std::size_t primeCount = 0;
  const Subscription tally =
      dispatcher.subscribe<std::vector<int>>(found, [&](const std::vector<int>& primes) {
        primeCount += primes.size();
        if (++jobsDone % 25 == 0) std::cout << jobsDone << " of " << kJobs << " jobs done" << std::endl;
      });

  Bus bus(dispatcher);
  bus.start();

  std::atomic<int> nextJob = 0;  // Only deals out numbers; it orders nothing.
  std::vector<std::thread> workers(kWorkers);
  for (int index = 0; index < kWorkers; ++index) {
    workers[index] = std::thread([&, index] {
      // A worker that gets 16 results ahead of the listener waits for it.
      Producer lane =
          bus.makeProducer("worker " + std::to_string(index), {.capacity = 16, .overflow = Overflow::Wait});
      for (int job = nextJob++; job < kJobs; job = nextJob++) {
        if (lane.post(found, findPrimes(job)) == PostResult::Closed) return;
      }
    });
  }
  for (std::thread& worker : workers) worker.join();

  // The count belongs to the dispatch thread, so it is read there: after all that was posted before.
  const std::size_t total = bus.invoke([&] { return primeCount; }).get();
  std::cout << total << " primes below " << kJobs * kNumbersPerJob << std::endl;
  bus.stop();
}
