#pragma once

#include <functional>
#include <memory>
#include <span>
#include <utility>

#include "inputbus/bus/lane/lane_writer.h"
#include "inputbus/input/input_sink.h"

namespace inputbus {

struct BulkResult {
  std::size_t accepted = 0;                  // From the first payload on.
  PostResult result = PostResult::Accepted;  // Or why the next one was refused.
};

// One device, connection or worker, with a bounded lane of its own. Bus::makeProducer makes one.
//
// One thread at a time may use it, but getStats() is safe from any. It may outlive its bus; posts then give
// Closed, as they do once it has been moved from. When it dies, its queued events are still dispatched, then
// its touches are cancelled and its keys released. On the dispatch thread of any bus no post waits: see
// ProducerOptions::kMaxPastCapacity.
class Producer final : public InputSink {
 public:
  // Closed from the start.
  Producer() = default;
  Producer(Producer&&) noexcept = default;
  Producer& operator=(Producer&& other) noexcept;
  ~Producer() override;

  // Queues a custom event, which owns its name and payload. The payload may be move-only, and its
  // constructors must not post. The contents of a C string, a string view and a span of const are copied. A
  // lone duration or stop_token is the limit, not a payload.
  template <class T>
  [[gnu::always_inline]] PostResult post(NameRef name, T&& payload, WaitLimit limit) {
    return _lane ? _lane->post(name, std::forward<T>(payload), limit) : PostResult::Closed;
  }
  template <detail::NotAWaitLimit T>
  [[gnu::always_inline]] PostResult post(NameRef name, T&& payload) {
    return post(name, std::forward<T>(payload), {});
  }
  [[gnu::always_inline]] PostResult post(NameRef name, WaitLimit limit = {}) {
    return _lane ? _lane->post(name, limit) : PostResult::Closed;
  }

  // Queues one event for each payload of a vector, array or span, and stops at the first refusal. A duration
  // limits each wait.
  template <class Payloads>
  BulkResult postBulk(NameRef name, const Payloads& payloads, WaitLimit limit = {}) {
    BulkResult bulk = {.result = _lane ? PostResult::Accepted : PostResult::Closed};
    for (const auto& payload : std::span(payloads)) {
      bulk.result = post(name, payload, limit);
      if (bulk.result != PostResult::Accepted) break;
      ++bulk.accepted;
    }
    return bulk;
  }

  // Queues a copy of a raw event. `time` is the device's own. Throws std::invalid_argument for a number that
  // is not finite, a code out of range, a finger that stands twice in a frame, or more than 256 fingers.
  PostResult post(const RawInput& input, Timestamp time = {}, WaitLimit limit = {});
  PostResult post(const RawInput& input, WaitLimit limit) { return post(input, {}, limit); }

  // Queues a function to run on the dispatch thread, in order with this producer's events.
  template <class Function>
  PostResult postTask(Function&& task, WaitLimit limit = {}) {
    return _lane ? _lane->postTask(std::forward<Function>(task), limit) : PostResult::Closed;
  }

  // For a thread that must not wait: calls `callback` once, when the lane has room or the bus has closed.
  // That is now, or later on the thread that dispatches or stops the bus; it must be quick and must not
  // throw. It replaces an earlier request. The producer's death withdraws it, but does not wait for a call
  // that has been set off.
  void notifyWhenRoom(std::function<void()> callback);

  void cancelInput(CancelReason reason = CancelReason::DeviceLost) override;

  // Device::id of its events; 0 if it has no lane.
  int getId() const { return _lane ? _lane->device.id : 0; }
  Stats getStats() const;

  PostResult postInput(const RawInput& input, Timestamp time, const std::stop_token& stop) override {
    return post(input, time, stop);
  }

 private:
  friend class Bus;
  explicit Producer(std::shared_ptr<detail::LaneWriter> lane) : _lane(std::move(lane)) {}

  std::shared_ptr<detail::LaneWriter> _lane;
};

}  // namespace inputbus
