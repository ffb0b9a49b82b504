// From a post to its listener, on another thread.

#include "inputbus/inputbus.h"
#include "tests/bench/post_trial.h"

namespace inputbus::bench {
namespace {

constexpr std::uint64_t kEvents = 2'048'000;
constexpr std::uint64_t kEventsForSlowPeers = 256'000;

// `postAll(bus, producer, name, count)` is one producer's work.
template <class PostAll>
double postThroughBus(Load load, int idleProducers, const PostAll& postAll) {
  Tally tally;
  Director director;
  const EventName name("score");
  director.getEventDispatcher()->addCustomEventListener(
      name, [&](EventCustom* event) { tally.add(*event->getPayload<Payload>()); });
  Bus bus(*director.getEventDispatcher());
  std::vector<Producer> producers(load.producers + idleProducers);
  for (Producer& producer : producers) {
    producer = bus.makeProducer("producer");
    producer.post("hello");
  }
  bus.start();
  bus.flush();
  return timePosts(
      load, tally, [&](int index) { postAll(bus, producers[index], name, load.each); }, [&] { bus.flush(); });
}

void postSingly(Bus& /*bus*/, Producer& producer, EventName name, std::uint64_t count) {
  for (std::uint64_t value = 0; value < count; ++value) producer.post(name, Payload{value});
}

void postInBatches(Bus& /*bus*/, Producer& producer, EventName name, std::uint64_t count) {
  std::array<Payload, 256> batch;
  for (std::uint64_t value = 0; value < count;) {
    for (Payload& payload : batch) payload = {value++};
    producer.postBulk(name, batch);
  }
}

void postWithNoProducer(Bus& bus, Producer& /*producer*/, EventName /*name*/, std::uint64_t count) {
  for (std::uint64_t value = 0; value < count; ++value) bus.post("score", Payload{value});
}

void addTrialsFor(int producers) {
  const std::string prefix = "post/" + std::to_string(producers) + "/";
  const Load load = {producers, kEvents / producers};
  const Load smallLoad = {producers, kEventsForSlowPeers / producers};
  const auto addPeer = [&](const std::string& name, double (*post)(Load), Load peerLoad, double target) {
    addTrial(prefix + name, [=] { return post(peerLoad); });
    addComparison({prefix + "inputbus", prefix + name, Comparison::FasterBy, target});
  };
  addTrial(prefix + "inputbus", [=] { return postThroughBus(load, 0, postSingly); });
  addPeer("mutex+functions", postThroughMutexAndFunctions, load, 10);
  addPeer("mutex+vector", postThroughMutexAndVector, load, 1);
  addPeer("asio", postThroughAsio, smallLoad, 1);
  addPeer("sdl", postThroughSdl, smallLoad, 1);
  addPeer("signals2", postThroughSignals2, smallLoad, 1);
  addPeer("sigc++", postThroughSigc, smallLoad, 1);
  addPeer("bare-queue", postThroughBareQueue, load, 0.9);

  addTrial(prefix + "inputbus-bulk", [=] { return postThroughBus(load, 0, postInBatches); });
  addComparison({prefix + "inputbus-bulk", prefix + "bare-queue", Comparison::FasterBy, 1.2});
  addTrial(prefix + "inputbus-no-producer", [=] { return postThroughBus(load, 0, postWithNoProducer); });
  addComparison({prefix + "inputbus-no-producer", prefix + "inputbus", Comparison::FasterBy, 0.5});
}

}  // namespace

void addPostTrials() {
  addTrialsFor(1);
  addTrial("post/1/inputbus-1000-idle", [] { return postThroughBus({1, kEvents}, 1000, postSingly); });
  addComparison({"post/1/inputbus-1000-idle", "post/1/inputbus", Comparison::FasterBy, 0.8});
  addTrialsFor(8);
}

}  // namespace inputbus::bench
