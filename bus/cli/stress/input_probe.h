#pragma once

#include <atomic>
#include <cstdint>
#include <stop_token>
#include <thread>

#include "bus/cli/stress/report.h"
#include "inputbus/bus/bus.h"

namespace inputbus::stress {

// Counts how many normal events go ahead of input. About once a millisecond it posts an event on an input
// lane, and sees how many normal events begin between the post's return and its dispatch.
class InputProbe {
 public:
  // It must outlive the bus.
  explicit InputProbe(EventDispatcher& dispatcher);

  // The listeners call it, as each event of a normal lane begins.
  void noteNormalEvent() { _normalEvents.fetch_add(1, std::memory_order_acq_rel); }

  // Both while the bus runs.
  void start(Bus& bus);
  void stop();

  // Once the bus has stopped.
  void addTo(Report& report) const;

 private:
  void probe(Producer lane, const std::stop_token& stop);

  // The probe reads it by a read-modify-write too. So a listener that counts after that has seen the post.
  std::atomic<std::uint64_t> _normalEvents = 0;

  // The count at the last probe's dispatch, which the release of _heard publishes.
  std::uint64_t _normalEventsWhenHeard = 0;
  std::atomic<std::uint64_t> _heard = 0;

  Overtaking _result;
  std::jthread _thread;
};

}  // namespace inputbus::stress
