#pragma once

#include <set>
#include <tuple>

#include "bus/journal/record.h"
#include "inputbus/bus/producer.h"

namespace inputbus::journal {

// Takes one recorded producer's place in a replay: it turns that producer's events back into the raw input
// that causes them. One thread at a time may use it.
//
// Each play() says whether the event will be dispatched. It is not if its start is missing from the journal.
class StandIn {
 public:
  explicit StandIn(Producer producer, std::stop_token stop)
      : _producer(std::move(producer)), _stop(std::move(stop)) {}

  Producer& producer() { return _producer; }

  // Positions are in pixels.
  bool play(const TouchChange& change, CancelReason reason, Timestamp time);
  bool play(const ButtonChange& change, CancelReason reason, Timestamp time);
  bool play(const RawInput& input, CancelReason reason, Timestamp time);

  void post(const RawInput& input, Timestamp time);

  // Cancels and releases whatever it holds.
  void letGo();

  bool holdsInput() const { return !_isCancelled && (!_fingers.empty() || !_held.empty()); }

  // Whether the bus has refused a post, or the wait for room was stopped.
  bool isRefused() const { return _isRefused; }

 private:
  using Control = std::tuple<std::size_t, int, int>;  // The kind of input, and its codes.

  static Control controlOf(const RawInput& input);
  void enter(CancelReason reason);

  Producer _producer;
  std::stop_token _stop;
  std::vector<RawTouch> _fingers;
  std::set<Control> _held;

  // One cancel causes the events of several lines. Until they have passed, the two sets keep what is to come.
  bool _isCancelled = false;
  bool _isRefused = false;
};

}  // namespace inputbus::journal
