#pragma once

#include <atomic>
#include <thread>

namespace inputbus::detail {

// Says which thread may use a dispatcher. Safe on any thread.
class DispatchThread {
 public:
  bool isCurrent() const {
    // Reading a thread-local costs less than the call that get_id() makes.
    [[gnu::tls_model("initial-exec")]] thread_local std::thread::id self;
    if (self == std::thread::id{}) [[unlikely]]
      self = std::this_thread::get_id();
    return _thread.load(std::memory_order_acquire) == self;
  }

  void set(std::thread::id thread) { _thread.store(thread, std::memory_order_release); }

  // Throws std::logic_error, naming the call and what to do instead, on any other thread.
  void require(const char* call) const {
    if (!isCurrent()) refuse(call);
  }

 private:
  [[noreturn]] static void refuse(const char* call);

  // The release in set() pairs with the acquire in isCurrent(): the new thread sees what the giver did.
  std::atomic<std::thread::id> _thread = std::this_thread::get_id();
};

}  // namespace inputbus::detail
