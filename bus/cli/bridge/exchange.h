#pragma once

#include "bus/cli/bridge/losses.h"
#include "bus/cli/bridge/message_queue.h"

namespace inputbus::bridge {

// The steps of a stop. Each side takes them in turn, so that what one has accepted the other can pass on.
enum class Stage {
  Running,
  Flushing,  // The service's last events are in `outbound`.
  Posting,   // The broker's last messages are in `inbound`.
  Done,      // The service's side has ended.
};

// All that the service's thread and the broker's thread share. Each side goes on while the other is away.
struct Exchange {
  explicit Exchange(std::size_t maxBacklog)
      : outbound(maxBacklog, brokerLoop, &losses), inbound(maxBacklog, serviceLoop, &losses) {}

  bool isStopping() const { return stage != Stage::Running; }
  std::uint64_t backlog() const { return outbound.counts().waiting + inbound.counts().waiting; }

  // A stage never goes back.
  void advanceTo(Stage next) {
    for (Stage now = stage; now < next && !stage.compare_exchange_weak(now, next);) continue;
    serviceLoop.wake();
    brokerLoop.wake();
  }

  Loop serviceLoop;
  Loop brokerLoop;
  Losses losses;
  MessageQueue outbound;
  MessageQueue inbound;
  MessageQueue health{1, brokerLoop, nullptr};  // Only the latest matters, and nobody counts them.

  // They order nothing else. Whoever changes one for the other side then wakes that side's loop.
  std::atomic<bool> wantsHealth = true;
  std::atomic<bool> speaksVersion5 = true;
  std::atomic<Stage> stage = Stage::Running;
};

}  // namespace inputbus::bridge
