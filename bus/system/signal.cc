#include "inputbus/bus/system/signal.h"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <climits>
#include <ctime>

namespace inputbus::detail {

// std::atomic::wait has no time limit, hence the system call.
static_assert(sizeof(std::atomic<std::uint32_t>) == sizeof(std::uint32_t));

void Signal::wait(std::uint32_t seenVersion) const {
  syscall(SYS_futex, &_version, FUTEX_WAIT_PRIVATE, seenVersion, nullptr);
}

void Signal::wait(std::uint32_t seenVersion, std::chrono::nanoseconds timeout) const {
  const timespec limit = {.tv_sec = timeout / std::chrono::seconds(1),
                          .tv_nsec = (timeout % std::chrono::seconds(1)).count()};
  syscall(SYS_futex, &_version, FUTEX_WAIT_PRIVATE, seenVersion, &limit);
}

void Signal::raise() {
  _version.fetch_add(1, std::memory_order_release);
  syscall(SYS_futex, &_version, FUTEX_WAKE_PRIVATE, INT_MAX);
}

}  // namespace inputbus::detail
