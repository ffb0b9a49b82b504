#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <mutex>
#include <optional>

#include "inputbus/bus/system/signal.h"

namespace inputbus::detail {

// Wakes the consumer, whether that is the bus's thread or a host that waits on a descriptor. A ring lasts
// until clear(). ring() and descriptor() are safe from any thread; the rest is the consumer's.
class Doorbell {
 public:
  Doorbell();
  ~Doorbell();

  void ring();

  // Makes the descriptor readable after `delay`, for a host that cannot nap.
  void ringAfter(std::chrono::nanoseconds delay);

  // The consumer must look for work after it.
  void clear();

  // Whether the consumer calls wait(). Otherwise a ring saves the system call that ends it.
  void setWaitsOnThread(bool waits) { _waitsOnThread.store(waits); }
  void wait(std::optional<std::chrono::nanoseconds> timeout);

  // Made when first asked for. Throws std::system_error.
  int descriptor();

 private:
  struct Pollable;

  // All three are seq_cst. A ringer writes _isRung and then reads the other two; their writers do the
  // reverse. So one side always sees the other.
  std::atomic<bool> _isRung = false;
  std::atomic<bool> _waitsOnThread = false;
  std::atomic<Pollable*> _published = nullptr;

  Signal _signal;
  std::mutex _makeDescriptor;
  std::unique_ptr<Pollable> _descriptor;
  bool _isTimerSet = false;
};

}  // namespace inputbus::detail
