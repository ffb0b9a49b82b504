// Events at a fixed rate, to a consumer that is idle in between.

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <ctime>
#include <mutex>
#include <thread>

#include "inputbus/inputbus.h"
#include "tests/bench/suite.h"

namespace inputbus::bench {
namespace {

using namespace std::chrono_literals;

constexpr int kWakeEvents = 200;

// Latency counts from when an event was due, so a stalled sender or consumer shows.
class Stopwatch {
 public:
  explicit Stopwatch(int hertz) : _period(std::chrono::nanoseconds(1s) / hertz) {
    _latencies.reserve(kWakeEvents);
  }

  // The sender spins until each event is due, since a sleep would add its own lateness to every figure.
  template <class Send>
  void offer(const Send& send) const {
    auto due = Clock::now() + 1ms;
    for (int count = 0; count < kWakeEvents; ++count, due += _period) {
      while (Clock::now() < due) {
      }
      send(due);
    }
  }

  void arrived(Clock::time_point due) { _latencies.push_back(Clock::now() - due); }
  bool isDone() const { return _latencies.size() == kWakeEvents; }

  double median() {
    expect(isDone(), "events were lost");
    std::ranges::sort(_latencies);
    return static_cast<double>(_latencies[kWakeEvents / 2].count());
  }

 private:
  const std::chrono::nanoseconds _period;
  alignas(64) std::vector<std::chrono::nanoseconds> _latencies;
};

double wakeBus(int hertz, const BusOptions& options) {
  Stopwatch stopwatch(hertz);
  Director director;
  const EventName name("due");
  director.getEventDispatcher()->addCustomEventListener(
      name, [&](EventCustom* event) { stopwatch.arrived(*event->getPayload<Clock::time_point>()); });
  Bus bus(*director.getEventDispatcher(), options);
  Producer producer = bus.makeProducer("producer");
  bus.start();
  stopwatch.offer([&](Clock::time_point due) { producer.post(name, due); });
  bus.stop();
  return stopwatch.median();
}

double wakeConditionVariable(int hertz) {
  Stopwatch stopwatch(hertz);
  std::mutex mutex;
  std::condition_variable arrived;
  std::vector<Clock::time_point> pending;
  std::jthread consumer([&] {
    for (std::vector<Clock::time_point> batch; !stopwatch.isDone(); batch.clear()) {
      std::unique_lock lock(mutex);
      arrived.wait(lock, [&] { return !pending.empty(); });
      batch.swap(pending);
      lock.unlock();
      for (const Clock::time_point due : batch) stopwatch.arrived(due);
    }
  });
  stopwatch.offer([&](Clock::time_point due) {
    {
      const std::lock_guard lock(mutex);
      pending.push_back(due);
    }
    arrived.notify_one();
  });
  consumer.join();
  return stopwatch.median();
}

// The consumer spins on a count, and reads the event from an array.
double wakeBareSpin(int hertz) {
  Stopwatch stopwatch(hertz);
  std::vector<Clock::time_point> events(kWakeEvents);
  alignas(64) std::atomic<int> sent = 0;
  std::jthread consumer([&] {
    for (int taken = 0; taken < kWakeEvents; ++taken) {
      while (sent.load(std::memory_order_acquire) == taken) {
      }
      stopwatch.arrived(events[taken]);
    }
  });
  stopwatch.offer([&](Clock::time_point due) {
    const int index = sent.load(std::memory_order_relaxed);
    events[index] = due;
    sent.store(index + 1, std::memory_order_release);
  });
  consumer.join();
  return stopwatch.median();
}

// The whole process's processor time for each event, at 1 kHz.
double processorTime(int idleProducers) {
  Director director;
  int heard = 0;
  const EventName name("tick");
  director.getEventDispatcher()->addCustomEventListener(name, [&](EventCustom*) { ++heard; });
  Bus bus(*director.getEventDispatcher());
  std::vector<Producer> producers(idleProducers + 1);
  for (Producer& producer : producers) {
    producer = bus.makeProducer("producer");
    producer.post("hello");
  }
  bus.start();
  bus.flush();
  const std::clock_t start = std::clock();
  auto due = Clock::now();
  for (int count = 0; count < kWakeEvents; ++count) {
    std::this_thread::sleep_until(due += 1ms);
    producers.front().post(name);
  }
  bus.flush();
  expect(heard == kWakeEvents, "events were lost");
  return 1e9 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / kWakeEvents;
}

}  // namespace

void addWakeTrials() {
  addTrial("cpu/1kHz/alone", [] { return processorTime(0); });
  addTrial("cpu/1kHz/1000-idle", [] { return processorTime(1000); });
  addComparison({"cpu/1kHz/1000-idle", "cpu/1kHz/alone", Comparison::CostsAtMost, 2});

  for (const int hertz : {1000, 8000}) {
    const std::string prefix = "wake/" + std::to_string(hertz / 1000) + "kHz/";
    addTrial(prefix + "inputbus", [=] { return wakeBus(hertz, {}); });
    addTrial(prefix + "condition-variable", [=] { return wakeConditionVariable(hertz); });
    addComparison({prefix + "inputbus", prefix + "condition-variable", Comparison::CostsAtMost, 1.2});
    addTrial(prefix + "inputbus-spinning", [=] { return wakeBus(hertz, {.spin = 10ms}); });
    addTrial(prefix + "bare-spin", [=] { return wakeBareSpin(hertz); });
    addComparison({prefix + "inputbus-spinning", prefix + "bare-spin", Comparison::CostsAtMost});
  }
}

}  // namespace inputbus::bench
