#pragma once

#include <atomic>

namespace inputbus::detail {

// Says which thread may use a dispatcher. Safe on any thread.
class DispatchThread {
 public:
  bool isCurrent() const { return _thread.load(std::memory_order_acquire) == self(); }

  // Gives the role to the caller, or to nobody.
  void take() { _thread.store(self(), std::memory_order_release); }
  void giveUp() { _thread.store(nullptr, std::memory_order_release); }

  // Throws std::logic_error, naming the call and what to do instead, on any other thread.
  void require(const char* call) const {
    if (!isCurrent()) refuse(call);
  }

 private:
  // Tells running threads apart in one instruction, where std::this_thread::get_id() makes a call.
  static const void* self() { return __builtin_thread_pointer(); }

  [[noreturn]] static void refuse(const char* call);

  // The release in take() pairs with the acquire in isCurrent(): the new thread sees what the giver did.
  std::atomic<const void*> _thread = self();
};

}  // namespace inputbus::detail
