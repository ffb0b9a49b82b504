#pragma once

#include <mutex>

#include "bus/cli/bridge/message_queue.h"

namespace inputbus::bridge {

// Wakes one thread's poll(). Safe on any thread.
class Bell {
 public:
  Bell();
  Bell(const Bell&) = delete;
  Bell& operator=(const Bell&) = delete;
  ~Bell();

  void ring() const;

  // Waits for a ring, for `events` on `other` (which may be -1), or until the time has passed.
  void wait(int milliseconds, int other = -1, short events = 0) const;

 private:
  int _descriptor;
};

// All that the service's thread and the broker's thread share. Each side goes on while the other is away.
struct Exchange {
  explicit Exchange(std::size_t maxBacklog) : outbound(maxBacklog), inbound(maxBacklog) {}

  Bell serviceBell;
  Bell brokerBell;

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
