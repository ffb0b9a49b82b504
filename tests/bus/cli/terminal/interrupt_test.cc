#include "bus/cli/terminal/interrupt.h"

#include <gtest/gtest.h>
#include <poll.h>

#include <csignal>

namespace inputbus::cli {
namespace {

TEST(Interrupt, IsKnownAtOnceWakesWaitersAndBreaksNoWrite) {
  catchInterrupts();
  catchInterrupts();
  struct sigaction action {};
  sigaction(SIGINT, nullptr, &action);
  EXPECT_NE(action.sa_flags & SA_RESTART, 0);
  EXPECT_FALSE(isInterrupted());

  ASSERT_EQ(std::raise(SIGTERM), 0);
  EXPECT_TRUE(isInterrupted());
  pollfd bell{interruptDescriptor(), POLLIN, 0};
  EXPECT_EQ(poll(&bell, 1, -1), 1);
  EXPECT_TRUE(interruptToken().stop_requested());
}

}  // namespace
}  // namespace inputbus::cli
