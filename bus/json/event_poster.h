#pragma once

#include <vector>

#include "bus/json/event_value.h"
#include "inputbus/bus/producer.h"

namespace inputbus {

// Turns one sender's events, as they were read from JSON, back into the raw input that causes them. It
// remembers the sender's fingers, so as to turn touch phases into frames. One thread at a time may use it.
class EventPoster {
 public:
  // The most places in the lane that one event takes.
  static constexpr std::size_t kMostPlaces = 2;

  // What the producer must be made with: `options`, with positions in view units.
  static ProducerOptions adapt(ProducerOptions options);

  explicit EventPoster(Producer producer) : _producer(std::move(producer)) {}

  // A finger that begins while it is down is cancelled first. One that is not down cannot move or lift, and
  // is passed over. One that lifts at a new place moves there first.
  //
  // After Full or Closed, a part of the event may have been posted. Throws std::invalid_argument for a
  // DerivedValue, too many fingers, or data that the name's converter refuses.
  PostResult post(EventValue&& event, Timestamp time = {}, WaitLimit limit = {});

  // Whether the finger is down, and this gives it a new place or force.
  bool wouldMove(const TouchValue::Finger& finger) const;

  // Cancels the sender's fingers and releases its keys.
  void cancelInput(CancelReason reason = CancelReason::DeviceLost);

  Producer& producer() { return _producer; }

 private:
  PostResult postTouch(const TouchValue& touch, Timestamp time, WaitLimit limit);
  PostResult postInput(const InputValue& value, Timestamp time, WaitLimit limit);
  PostResult liftFingers(const TouchValue& touch, CancelReason reason, Timestamp time, WaitLimit limit);
  PostResult postNextFrame(CancelReason liftReason, Timestamp time, WaitLimit limit);

  Producer _producer;
  std::vector<RawTouch> _fingers;    // As last posted.
  std::vector<RawTouch> _nextFrame;  // Kept for its storage.
};

}  // namespace inputbus
