#pragma once

#include "inputbus/bus/asio/wait_with.h"
// After the above, which prepares for it.
#include <boost/asio/async_result.hpp>
#include <cstddef>
#include <memory>
#include <string>
#include <vector>

namespace inputbus {

// Waits for custom events of one name, as an Asio timer waits for its time.
//
// Like a timer, it may be used on any thread, but on one at a time. It may outlive its bus.
class EventWaiter {
 public:
  using executor_type = BusExecutor;

  EventWaiter(BusExecutor executor, NameRef name) : _executor(std::move(executor)), _name(name.text()) {}
  EventWaiter(Bus& bus, NameRef name) : EventWaiter(BusExecutor(bus), name) {}
  EventWaiter(const EventWaiter&) = delete;
  EventWaiter& operator=(const EventWaiter&) = delete;
  ~EventWaiter() { cancel(); }

  BusExecutor get_executor() const noexcept { return _executor; }

  // Completes with `void(error_code)` at the next event. async_wait<T> completes with `void(error_code, T)`,
  // and passes over events whose payload is no T. The error is operation_aborted, with T(), if the wait is
  // cancelled, its listener is removed, or the bus stops.
  //
  // The handler runs on its own executor if it has one. On the bus's it runs within the event's dispatch, so
  // a loop that waits again misses no queued event.
  template <class... Payload, class Token>
    requires(sizeof...(Payload) <= 1 && (std::is_default_constructible_v<Payload> && ...))
  auto async_wait(Token&& token) {
    const auto initiate = [this]<class Handler>(Handler&& handler) {
      using Wait = detail::WaitWith<std::decay_t<Handler>, Payload...>;
      start(std::make_shared<Wait>(std::forward<Handler>(handler), _executor));
    };
    return boost::asio::async_initiate<Token, void(boost::system::error_code, Payload...)>(initiate, token);
  }

  // Aborts the open waits, and returns their number. Their handlers run later, never inside this call.
  std::size_t cancel();

 private:
  class Listening;

  void start(const std::shared_ptr<detail::Wait>& wait);

  // False if its outcome is decided already.
  static bool abort(const BusExecutor& executor, const std::shared_ptr<detail::Wait>& wait);
  static void finish(const BusExecutor& executor, detail::Wait& wait, EventCustom* event);

  BusExecutor _executor;
  std::string _name;
  std::vector<std::weak_ptr<detail::Wait>> _waits;
};

}  // namespace inputbus
