#pragma once

#include <mutex>

#include "bus/cli/bridge/message_queue.h"
#include "input/system/bell.h"

namespace inputbus::bridge {

// All that the service's thread and the broker's thread share. Each side goes on while the other is away.
struct Exchange {
  explicit Exchange(std::size_t maxBacklog) : outbound(maxBacklog), inbound(maxBacklog) {}

  detail::Bell serviceBell;
  detail::Bell brokerBell;

  std::mutex mutex;  // Guards the rest.
  MessageQueue outbound;
  MessageQueue inbound;
  std::string health;  // The latest message; empty until there is one.
  bool isHealthNew = false;
  bool wantsHealth = false;     // The broker has just been reached.
  std::uint64_t published = 0;  // And acknowledged.
  std::uint64_t oversized = 0;
  std::size_t inFlight = 0;
  bool isStopping = false;
};

}  // namespace inputbus::bridge
