#pragma once

#include <chrono>
#include <functional>
#include <thread>

namespace inputbus::bridge {

// While it lives, the system call that its maker's thread is blocked in fails with EINTR after each `period`,
// and soon after `isUrgent`. libmosquitto sends MQTT 5's properties and tries each of a host's addresses only
// in its blocking connect, which has no time limit of its own.
class Interrupter {
 public:
  // `isUrgent` is called on another thread.
  Interrupter(std::chrono::seconds period, std::function<bool()> isUrgent);

 private:
  std::jthread _thread;
};

}  // namespace inputbus::bridge
