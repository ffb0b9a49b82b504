// From a post to its listener, on another thread.

#include <sched.h>

#include "inputbus/inputbus.h"
#include "tests/bench/post_trial.h"

namespace inputbus::bench {
namespace {

constexpr std::uint64_t kEvents = 2'048'000;
constexpr std::uint64_t kEventsForSlowPeers = 256'000;
constexpr std::size_t kNames = 16;

// What one producing thread has at hand.
struct Poster {
  EventDispatcher& dispatcher;
  Bus& bus;
  Producer& producer;
  const std::vector<EventName>& names;  // The first is "score".
  std::uint64_t count;
};

double postThroughBus(Load load, void (*postAll)(Poster), int idleProducers = 0) {
  Tally tally;
  Director director;
  EventDispatcher& dispatcher = *director.getEventDispatcher();
  std::vector<EventName> names = {EventName("score")};
  while (names.size() < kNames) names.emplace_back("event_" + std::to_string(names.size()));
  for (const EventName& name : names) {
    dispatcher.addCustomEventListener(name,
                                      [&](EventCustom* event) { tally.add(*event->getPayload<Payload>()); });
  }
  dispatcher.addCustomEventListener("hello", [](EventCustom*) {});
  Bus bus(dispatcher);
  std::vector<Producer> producers(load.producers + idleProducers);
  for (Producer& producer : producers) {
    producer = bus.makeProducer("producer");
    producer.post("hello");
  }
  bus.start();
  bus.flush();
  const auto produce = [&](int index) { postAll({dispatcher, bus, producers[index], names, load.each}); };
  return timePosts(load, tally, produce, [&] { bus.flush(); });
}

void postSingly(Poster my) {
  const EventName name = my.names.front();
  for (std::uint64_t value = 0; value < my.count; ++value) my.producer.post(name, Payload{value});
}

void postNamesInTurn(Poster my) {
  for (std::uint64_t value = 0; value < my.count; ++value)
    my.producer.post(my.names[value % kNames], Payload{value});
}

void postStringsInTurn(Poster my) {
  const std::vector<std::string> names(my.names.begin(), my.names.end());
  for (std::uint64_t value = 0; value < my.count; ++value)
    my.producer.post(names[value % kNames], Payload{value});
}

void postInBatches(Poster my) {
  std::array<Payload, 256> batch;
  for (std::uint64_t value = 0; value < my.count;) {
    for (Payload& payload : batch) payload = {value++};
    my.producer.postBulk(my.names.front(), batch);
  }
}

void postWithNoProducer(Poster my) {
  for (std::uint64_t value = 0; value < my.count; ++value) my.bus.post("score", Payload{value});
}

void dispatchFromWorker(Poster my) {
  for (std::uint64_t value = 0; value < my.count; ++value)
    my.dispatcher.dispatchCustomEvent("score", Payload{value});
}

// One finger goes down and moves to and fro. The listener that claimed it numbers the moves.
double moveOneFinger() {
  Tally tally;
  Director director;
  const auto listener = EventListenerTouchOneByOne::create();
  listener->onTouchBegan = [](Touch*, Event*) { return true; };
  listener->onTouchMoved = [&](Touch* touch, Event*) {
    const auto x = static_cast<std::uint64_t>(touch->getLocationInView().x);
    tally.add({tally.count / 1024 * 1024 + x});
  };
  director.getEventDispatcher()->addEventListenerWithFixedPriority(listener, 1);
  Bus bus(*director.getEventDispatcher());
  Producer panel = bus.makeProducer("panel");
  const auto putFingerAt = [&](std::uint64_t x) {
    const RawTouch finger = {.x = static_cast<float>(x), .y = 100};
    panel.post(RawTouchFrame{{&finger, 1}});
  };
  putFingerAt(1);
  bus.start();
  bus.flush();
  const auto produce = [&](int) {
    for (std::uint64_t step = 0; step < kEvents; ++step) putFingerAt(step % 1024);
  };
  return timePosts({1, kEvents}, tally, produce, [&] { bus.flush(); });
}

// As taskset would have it: the threads that the trial starts inherit the one core.
Trial onOneCore(Trial trial) {
  return [trial = std::move(trial)] {
    cpu_set_t all;
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    expect(sched_getaffinity(0, sizeof(all), &all) == 0 && sched_setaffinity(0, sizeof(one), &one) == 0,
           "cannot keep to one core");
    const double cost = trial();
    sched_setaffinity(0, sizeof(all), &all);
    return cost;
  };
}

void addTrialsFor(int producers) {
  const std::string prefix = "post/" + std::to_string(producers) + "/";
  const Load load = {producers, kEvents / producers};
  const Load smallLoad = {producers, kEventsForSlowPeers / producers};
  const auto addPeer = [&](const std::string& name, double (*post)(Load), Load peerLoad,
                           std::optional<double> target) {
    addTrial(prefix + name, [=] { return post(peerLoad); });
    addComparison({prefix + "inputbus", prefix + name, Comparison::FasterBy, target});
  };
  addTrial(prefix + "inputbus", [=] { return postThroughBus(load, postSingly); });
  addPeer("mutex+functions", postThroughMutexAndFunctions, load, producers == 1 ? 10 : 6);
  addPeer("mutex+vector", postThroughMutexAndVector, load, 1);
  addPeer("vyukov-queue", postThroughVyukovQueue, load, producers == 1 ? 1 : 1.5);
  addPeer("atomic-queue", postThroughAtomicQueue, load, 3);
  addPeer("asio", postThroughAsio, smallLoad, 1);
  addPeer("sdl", postThroughSdl, smallLoad, 1);
  addPeer("signals2", postThroughSignals2, smallLoad, 1);
  addPeer("sigc++", postThroughSigc, smallLoad, 1);
  addPeer("bare-queue", postThroughBareQueue, load, {});

  const auto addWay = [&](const std::string& name, void (*postAll)(Poster), std::optional<double> target) {
    addTrial(prefix + "inputbus-" + name, [=] { return postThroughBus(load, postAll); });
    addComparison({prefix + "inputbus-" + name, prefix + "inputbus", Comparison::FasterBy, target});
  };
  addWay("dispatch", dispatchFromWorker, 0.6);
  addWay("no-producer", postWithNoProducer, 0.5);
  addWay("16-names", postNamesInTurn, 0.6);
  addWay("16-strings", postStringsInTurn, {});
  addWay("bulk", postInBatches, {});

  const std::string oneCore = "one-core/" + std::to_string(producers) + "/";
  addTrial(oneCore + "inputbus", onOneCore([=] { return postThroughBus(load, postSingly); }));
  addTrial(oneCore + "vyukov-queue", onOneCore([=] { return postThroughVyukovQueue(load); }));
  addComparison({oneCore + "inputbus", oneCore + "vyukov-queue", Comparison::FasterBy, 0.8});
}

}  // namespace

void addPostTrials() {
  addTrialsFor(1);
  addTrial("post/1/inputbus-1000-idle", [] { return postThroughBus({1, kEvents}, postSingly, 1000); });
  addComparison({"post/1/inputbus-1000-idle", "post/1/inputbus", Comparison::FasterBy, 0.8});
  addTrial("post/1/inputbus-touch-moves", moveOneFinger);
  addComparison({"post/1/inputbus-touch-moves", "post/1/mutex+functions", Comparison::FasterBy, 2.5});
  addTrialsFor(8);
}

}  // namespace inputbus::bench
