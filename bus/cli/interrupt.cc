#include "bus/cli/interrupt.h"

#include <sys/eventfd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <ctime>
#include <system_error>

namespace inputbus::cli {
namespace {

// timeout(1) and shells send one request twice, to the process and to its group.
constexpr std::int64_t kSameRequestMs = 1000;

// Neither orders anything else. The descriptor is set before the handler is.
std::atomic<int> descriptor = -1;
std::atomic<std::int64_t> firstSignalMs = 0;

void onSignal(int number) {
  const int savedErrno = errno;
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  const std::int64_t now = std::int64_t{time.tv_sec} * 1000 + time.tv_nsec / 1'000'000 + 1;
  if (std::int64_t first = 0; firstSignalMs.compare_exchange_strong(first, now)) {
    eventfd_write(descriptor, 1);
  } else if (now - first >= kSameRequestMs) {
    std::signal(number, SIG_DFL);
    std::raise(number);
  }
  errno = savedErrno;
}

}  // namespace

void catchInterrupts() {
  if (descriptor >= 0) return;
  descriptor = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  if (descriptor < 0) throw std::system_error(errno, std::generic_category(), "cannot watch for signals");
  struct sigaction action {};
  action.sa_handler = onSignal;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

bool isInterrupted() { return firstSignalMs != 0; }

int interruptDescriptor() { return descriptor; }

}  // namespace inputbus::cli
