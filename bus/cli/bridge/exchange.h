#pragma once

#include "bus/cli/bridge/message_queue.h"

namespace inputbus::bridge {

// All that the service's thread and the broker's thread share. Each side goes on while the other is away.
struct Exchange {
  explicit Exchange(std::size_t maxBacklog)
      : outbound(maxBacklog, brokerLoop), inbound(maxBacklog, serviceLoop) {}

  Loop serviceLoop;
  Loop brokerLoop;
  MessageQueue outbound;
  MessageQueue inbound;
  MessageQueue health{1, brokerLoop};  // Only the latest matters, and nobody counts them.

  // They order nothing else. Whoever changes one for the other side then wakes that side's loop.
  std::atomic<std::uint64_t> oversized = 0;
  std::atomic<bool> wantsHealth = true;
  std::atomic<bool> isStopping = false;
};

}  // namespace inputbus::bridge
