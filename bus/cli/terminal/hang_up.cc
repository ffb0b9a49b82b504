#include "bus/cli/terminal/hang_up.h"

#include <atomic>
#include <csignal>

namespace inputbus::cli {
namespace {

// Publishes a finished bell, which is never destroyed, since a signal can come at any time.
std::atomic<const detail::Bell*> theHangUpBell = nullptr;

void ringAtHangUp(int /*signal*/) {
  const int saved = errno;
  theHangUpBell.load()->ring();
  errno = saved;
}

}  // namespace

void catchHangUps() {
  static const auto* const kBell = new detail::Bell;
  theHangUpBell = kBell;
  struct sigaction action {};
  action.sa_handler = ringAtHangUp;
  action.sa_flags = SA_RESTART;
  sigaction(SIGHUP, &action, nullptr);
}

const detail::Bell* hangUpBell() { return theHangUpBell; }

}  // namespace inputbus::cli
