#include "bus/cli/terminal/interrupt.h"

#include <utility>  // Asio 1.74 uses std::exchange without it.

#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>
#include <thread>

#include "input/system/bell.h"

namespace inputbus::cli {
namespace {

// timeout(1) and shells send one request twice, to the process and to its group.
constexpr std::chrono::seconds kSameRequest{1};

struct Interrupt {
  std::stop_source source;
  detail::Bell bell;
};

// Never destroyed, since the thread that waits for signals outlives main().
Interrupt& theInterrupt() {
  static auto* const kInterrupt = new Interrupt;
  return *kInterrupt;
}

}  // namespace

void catchInterrupts() {
  auto context = std::make_unique<boost::asio::io_context>();
  auto signals = std::make_unique<boost::asio::signal_set>(*context, SIGINT, SIGTERM);
  signals->async_wait([&interrupt = theInterrupt()](boost::system::error_code /*error*/, int /*signal*/) {
    interrupt.source.request_stop();
    interrupt.bell.ring();
  });
  std::thread([context = std::move(context), signals = std::move(signals)]() mutable {
    context->run();
    std::this_thread::sleep_for(kSameRequest);
    signals.reset();  // That gives the signals their default action again.
  }).detach();
}

std::stop_token interruptToken() { return theInterrupt().source.get_token(); }
int interruptDescriptor() { return theInterrupt().bell.descriptor(); }

}  // namespace inputbus::cli
