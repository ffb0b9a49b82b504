#pragma once

#include <atomic>
#include <cstdint>

#include "inputbus/core/base/cache_line.h"
#include "inputbus/core/base/this_thread.h"

namespace inputbus::detail {

// Says which thread may use a dispatcher. If that thread ends, none may until another takes the role. Safe on
// any thread.
//
// Every worker reads it, so it shares its cache lines with nothing that a dispatch writes.
class alignas(kCacheLine) DispatchThread {
 public:
  bool isCurrent(const ThisThread& thread = ThisThread::get()) const {
    return _thread.load(std::memory_order_acquire) == thread.serial;
  }

  // Gives the role to the caller, or to nobody.
  void take() { _thread.store(ThisThread::get().serial, std::memory_order_release); }
  void giveUp() { _thread.store(0, std::memory_order_release); }

  // Throws std::logic_error, naming the call and what to do instead, on any other thread.
  void require(const char* call) const {
    if (!isCurrent()) refuse(call);
  }

 private:
  [[noreturn]] static void refuse(const char* call);

  // The release in take() pairs with the acquire in isCurrent(): the new thread sees what the giver did.
  std::atomic<std::uint64_t> _thread = ThisThread::get().serial;
};

}  // namespace inputbus::detail
