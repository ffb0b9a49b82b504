#include "bus/cli/interrupt.h"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <ctime>

#include "input/system/bell.h"

namespace inputbus::cli {
namespace {

// timeout(1) and shells send one request twice, to the process and to its group.
constexpr std::int64_t kSameRequestMs = 1000;

// Neither orders anything else. The bell is set before the handler is, and is never destroyed.
std::atomic<const detail::Bell*> bell = nullptr;
std::atomic<std::int64_t> firstSignalMs = 0;

void onSignal(int number) {
  const int savedErrno = errno;
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  const std::int64_t now = std::int64_t{time.tv_sec} * 1000 + time.tv_nsec / 1'000'000 + 1;
  if (std::int64_t first = 0; firstSignalMs.compare_exchange_strong(first, now)) {
    bell.load()->ring();
  } else if (now - first >= kSameRequestMs) {
    std::signal(number, SIG_DFL);
    std::raise(number);
  }
  errno = savedErrno;
}

}  // namespace

void catchInterrupts() {
  if (bell != nullptr) return;
  bell = new detail::Bell;
  struct sigaction action {};
  action.sa_handler = onSignal;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

bool isInterrupted() { return firstSignalMs != 0; }

int interruptDescriptor() { return bell != nullptr ? bell.load()->descriptor() : -1; }

}  // namespace inputbus::cli
