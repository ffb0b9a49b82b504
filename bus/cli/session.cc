#include "bus/cli/session.h"

#include <algorithm>
#include <array>

#include "bus/cli/interrupt.h"
#include "bus/cli/logger.h"

namespace inputbus::cli {
namespace {

BusOptions withLogger(BusOptions options) {
  if (!options.logger) options.logger = makeLogger();
  return options;
}

}  // namespace

Session::Session(Size screen, BusOptions options) : _bus(dispatcher(), withLogger(std::move(options))) {
  catchInterrupts();
  _director.setFrameSize(screen.width, screen.height);
}

void Session::addSource(std::function<void(const std::stop_token&)> source) {
  _sources.emplace_back([this, source = std::move(source)](const std::stop_token& stop) {
    std::exception_ptr error;
    try {
      source(stop);
    } catch (...) {
      error = std::current_exception();
    }
    _bus.invoke([this, error = std::move(error)] { endSource(error); });
  });
  ++_runningSources;
}

void Session::endSource(const std::exception_ptr& error) {
  --_runningSources;
  if (!error) return;
  _output.flush();
  _status = std::max(_status, reportError(error));
}

void Session::warn(std::string message) {
  _bus.invoke([this, message = std::move(message)] {
    _output.flush();
    printWarning(message);
  });
}

void Session::run(Until until, const std::function<void()>& beforeBusStops) {
  _output.flush();
  while (!isInterrupted() && _output.isOpen() && (_runningSources > 0 || until == Until::Interrupted)) {
    waitAndPump();
  }
  _isStopping = true;
  for (std::jthread& source : _sources) source.request_stop();
  while (_runningSources > 0) waitAndPump();
  _sources.clear();
  if (beforeBusStops) beforeBusStops();
  _bus.stop();
}

void Session::waitAndPump() {
  std::array<pollfd, 3> waits = {{
      {_bus.getDescriptor(), POLLIN, 0},
      {_isStopping ? -1 : interruptDescriptor(), POLLIN, 0},
      _output.watchReader(),
  }};
  poll(waits.data(), waits.size(), -1);
  if (waits.back().revents != 0) _output.close();
  _bus.pump();
  _output.flush();
}

ExitStatus Session::finish() { return std::max(_status, _output.finish()); }

}  // namespace inputbus::cli
