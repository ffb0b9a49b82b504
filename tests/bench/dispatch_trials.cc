// A custom event on the dispatch thread, against the loop that it boils down to. Each trial goes round all
// its names.

#include <benchmark/benchmark.h>

#include <unordered_map>

#include "inputbus/inputbus.h"
#include "tests/bench/suite.h"

namespace inputbus::bench {
namespace {

constexpr std::size_t kCalls = 4'000'000;

struct Shape {
  std::size_t names;
  std::size_t listeners;

  std::size_t rounds() const { return kCalls / (names * listeners); }
};

std::vector<std::string> makeNames(Shape shape) {
  std::vector<std::string> names(shape.names);
  for (std::size_t index = 0; index < shape.names; ++index)
    names[index] = "game_event_" + std::to_string(index);
  return names;
}

// Every listener counts in a place of its own, so no call waits for the one before.
class Counts {
 public:
  explicit Counts(Shape shape) : _shape(shape), _counts(shape.listeners) {}

  auto listener(std::size_t index) {
    return [count = &_counts[index]](EventCustom* /*event*/) { ++*count; };
  }

  template <class Keys, class Dispatch>
  double time(const Keys& keys, const Dispatch& dispatch) {
    for (const auto& key : keys) dispatch(key);  // Warms up.
    const double cost = nanosecondsEach(_shape.rounds() * _shape.names, [&] {
      for (std::size_t round = 0; round < _shape.rounds(); ++round) {
        for (const auto& key : keys) dispatch(key);
      }
    });
    expect(_counts.back() == (_shape.rounds() + 1) * _shape.names, "listeners were not called");
    return cost;
  }

 private:
  Shape _shape;
  std::vector<std::size_t> _counts;
};

using Listeners = std::vector<std::function<void(EventCustom*)>>;

Listeners makeListeners(Shape shape, Counts& counts) {
  Listeners listeners(shape.listeners);
  for (std::size_t index = 0; index < shape.listeners; ++index) listeners[index] = counts.listener(index);
  return listeners;
}

void callAll(const Listeners& listeners) {
  for (const auto& listener : listeners) listener(nullptr);
}

template <class Key>
double dispatchBy(Shape shape) {
  Counts counts(shape);
  EventDispatcher dispatcher;
  std::vector<Key> keys;
  keys.reserve(shape.names);
  for (const std::string& name : makeNames(shape)) {
    keys.emplace_back(name);
    for (std::size_t index = 0; index < shape.listeners; ++index)
      dispatcher.addCustomEventListener(name, counts.listener(index));
  }
  for (const Key& key : keys) expect(dispatcher.hasEventListener(key), "a name has no listener");
  return counts.time(keys, [&](const Key& key) { dispatcher.dispatchCustomEvent(key); });
}

double bareLoop(Shape shape) {
  Counts counts(shape);
  std::vector<Listeners> channels(shape.names, makeListeners(shape, counts));
  benchmark::DoNotOptimize(channels.data());
  return counts.time(channels, callAll);
}

double mapAndLoop(Shape shape) {
  Counts counts(shape);
  const std::vector<std::string> names = makeNames(shape);
  std::unordered_map<std::string, Listeners> channels;
  for (const std::string& name : names) channels[name] = makeListeners(shape, counts);
  return counts.time(names, [&](const std::string& name) { callAll(channels.find(name)->second); });
}

}  // namespace

void addDispatchTrials() {
  for (const std::size_t listeners : {1, 10, 100}) {
    const std::string prefix = "name/" + std::to_string(listeners) + "/";
    const Shape shape = {100, listeners};
    addTrial(prefix + "inputbus", [=] { return dispatchBy<EventName>(shape); });
    addTrial(prefix + "bare-loop", [=] { return bareLoop(shape); });
    addComparison({prefix + "inputbus", prefix + "bare-loop", Comparison::CostsAtMost});
  }
  for (const std::size_t names : {100, 10'000}) {
    const std::string prefix = "string/" + std::to_string(names) + "/";
    const Shape shape = {names, 10};
    addTrial(prefix + "inputbus", [=] { return dispatchBy<std::string>(shape); });
    addTrial(prefix + "map+loop", [=] { return mapAndLoop(shape); });
    addComparison({prefix + "inputbus", prefix + "map+loop", Comparison::CostsAtMost});
  }
}

}  // namespace inputbus::bench
