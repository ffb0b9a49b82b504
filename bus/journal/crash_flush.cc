#include "bus/journal/crash_flush.h"

#include <poll.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <vector>

namespace inputbus::journal {
namespace {

constexpr std::array kCrashSignals = {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGTRAP};

std::atomic<int> busyWriters = 0;  // Orders nothing: the lines are with the system by the time it falls.
std::array<struct sigaction, NSIG> earlierActions;  // Each is written before its handler is set.

// Safe in a signal handler: the writers' threads, which go on, do the work.
void waitForWriters() {
  constexpr int kPatienceMs = 2000;
  for (int waited = 0; busyWriters.load() > 0 && waited < kPatienceMs; ++waited) poll(nullptr, 0, 1);
}

void onCrash(int number, siginfo_t* info, void* context) {
  const int error = errno;
  waitForWriters();
  errno = error;
  const struct sigaction& earlier = earlierActions[number];
  if (earlier.sa_handler == SIG_DFL || (earlier.sa_flags & SA_RESETHAND) != 0) signal(number, SIG_DFL);
  if (earlier.sa_handler == SIG_DFL) {
    raise(number);  // It arrives as this returns, so a core dump shows the place of the fault.
  } else if ((earlier.sa_flags & SA_SIGINFO) != 0) {
    earlier.sa_sigaction(number, info, context);
  } else {
    earlier.sa_handler(number);
  }
}

class SignalStack {
 public:
  SignalStack() {
    constexpr std::size_t kBytes = std::size_t{256} << 10;  // The host's own handler runs on it too.
    stack_t stack{};
    if (sigaltstack(nullptr, &stack) != 0 || (stack.ss_flags & SS_DISABLE) == 0) return;
    _bytes.resize(kBytes);
    stack = {.ss_sp = _bytes.data(), .ss_size = _bytes.size()};
    sigaltstack(&stack, nullptr);
  }
  SignalStack(const SignalStack&) = delete;
  SignalStack& operator=(const SignalStack&) = delete;
  ~SignalStack() {
    const stack_t none = {.ss_flags = SS_DISABLE};
    if (stack_t now{}; !_bytes.empty() && sigaltstack(nullptr, &now) == 0 && now.ss_sp == _bytes.data())
      sigaltstack(&none, nullptr);
  }

 private:
  std::vector<char> _bytes;
};

void setHandlers() {
  for (const int number : kCrashSignals) {
    struct sigaction& earlier = earlierActions[number];
    if (sigaction(number, nullptr, &earlier) != 0 || earlier.sa_handler == SIG_IGN) continue;
    struct sigaction action = earlier;
    action.sa_sigaction = onCrash;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | (earlier.sa_flags & (SA_NODEFER | SA_RESTART));
    sigaction(number, &action, nullptr);
  }
  std::atexit(waitForWriters);
  std::at_quick_exit(waitForWriters);
}

}  // namespace

void waitForJournalsAtCrash() {
  static std::once_flag once;
  std::call_once(once, setHandlers);
}

void prepareThisThreadForCrash() { thread_local const SignalStack kStack; }

void noteUnwrittenLines() { ++busyWriters; }
void noteAllWritten() { --busyWriters; }

}  // namespace inputbus::journal
