#pragma once

#include <mutex>

// Marks for clang's -Wthread-safety, which checks them at compile time. Other compilers ignore them.
#ifdef __clang__
#define INPUTBUS_CHECKED(...) __attribute__((__VA_ARGS__))
#else
#define INPUTBUS_CHECKED(...)
#endif
#define INPUTBUS_GUARDED_BY(lock) INPUTBUS_CHECKED(guarded_by(lock))
#define INPUTBUS_REQUIRES(...) INPUTBUS_CHECKED(requires_capability(__VA_ARGS__))

namespace inputbus::detail {

// std::mutex and std::unique_lock with those marks, which libstdc++ lacks. A std::condition_variable can wait
// on a Lock.
class INPUTBUS_CHECKED(capability("mutex")) Mutex : public std::mutex {};

class INPUTBUS_CHECKED(scoped_lockable) Lock : public std::unique_lock<std::mutex> {
 public:
  explicit Lock(Mutex& mutex) INPUTBUS_CHECKED(acquire_capability(mutex)) : unique_lock(mutex) {}
  ~Lock() INPUTBUS_CHECKED(release_capability()) = default;

  void lock() INPUTBUS_CHECKED(acquire_capability(), no_thread_safety_analysis) { unique_lock::lock(); }
  void unlock() INPUTBUS_CHECKED(release_capability(), no_thread_safety_analysis) { unique_lock::unlock(); }
};

}  // namespace inputbus::detail
