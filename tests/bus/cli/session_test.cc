#include "bus/cli/commands/session.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <future>

namespace inputbus::cli {
namespace {

TEST(Session, CallsBackOnTheDispatchThreadAtEachHangUpThoughTheCallbackThrows) {
  Session session({800, 600});
  int calls = 0;
  std::array<std::promise<void>, 3> called;
  session.onHangUp([&] {
    EXPECT_TRUE(session.bus().isDispatchThread());
    called.at(calls++).set_value();
    throw std::runtime_error("only reported");
  });
  session.addSource([&called](const std::stop_token& /*stop*/) {
    for (std::promise<void>& call : called) {
      const std::future<void> done = call.get_future();
      kill(getpid(), SIGHUP);
      done.wait();
    }
  });
  session.run(Session::Until::SourcesEnd);
  EXPECT_EQ(calls, 3);
  EXPECT_EQ(session.finish(), kSuccess);
}

}  // namespace
}  // namespace inputbus::cli
