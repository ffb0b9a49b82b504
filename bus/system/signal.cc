#include "inputbus/bus/system/signal.h"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <climits>
#include <ctime>

namespace inputbus::detail {

// std::atomic::wait has no time limit, hence the system call.
static_assert(sizeof(std::atomic<std::uint32_t>) == sizeof(std::uint32_t));

void Signal::wait(std::uint32_t seenVersion, std::optional<std::chrono::nanoseconds> timeout) const {
  const std::int64_t time = timeout ? timeout->count() : 0;
  const timespec limit = {.tv_sec = time / std::nano::den, .tv_nsec = time % std::nano::den};
  syscall(SYS_futex, &_version, FUTEX_WAIT_PRIVATE, seenVersion, timeout ? &limit : nullptr);
}

void Signal::raise() {
  _version.fetch_add(1, std::memory_order_release);
  syscall(SYS_futex, &_version, FUTEX_WAKE_PRIVATE, INT_MAX);
}

}  // namespace inputbus::detail
