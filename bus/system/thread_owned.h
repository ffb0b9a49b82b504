#pragma once

#include <pthread.h>

#include <memory>
#include <system_error>

#include "inputbus/core/base/process_wide.h"

namespace inputbus::detail {

// The calling thread's one T, which dies with it. A key, not a thread_local: its destructor runs after
// theirs, and again if need be, so those may still use it.
template <class T>
class ThreadOwned {
 public:
  ThreadOwned() {
    check(pthread_key_create(&_key, [](void* own) { delete static_cast<T*>(own); }));
  }

  static T* find() { return static_cast<T*>(pthread_getspecific(processWide<ThreadOwned>()._key)); }

  static T& findOrMake() {
    if (T* known = find()) return *known;
    auto own = std::make_unique<T>();
    check(pthread_setspecific(processWide<ThreadOwned>()._key, own.get()));
    return *own.release();
  }

 private:
  static void check(int error) {
    if (error != 0)
      throw std::system_error(error, std::generic_category(), "cannot keep a lane for this thread");
  }

  pthread_key_t _key{};
};

}  // namespace inputbus::detail
