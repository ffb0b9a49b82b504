#pragma once

#include "inputbus/bus/asio/bus_executor.h"
// After the above, which prepares for them.
#include <boost/asio/associated_executor.hpp>
#include <boost/asio/dispatch.hpp>
#include <boost/asio/error.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>
#include <optional>
#include <tuple>

#include "inputbus/bus/asio/wait.h"

namespace inputbus::detail {

// A Wait with its handler. `Payload` is one type, or none.
template <class Handler, class... Payload>
class WaitWith final : public Wait {
 public:
  WaitWith(Handler handler, const BusExecutor& bus) {
    const Executor executor = boost::asio::get_associated_executor(handler, bus);
    _pending.emplace(std::move(handler), Guard(executor));
  }

  bool accepts([[maybe_unused]] EventCustom& event) const override {
    return (event.withPayloadAs<Payload>([](const auto& /*payload*/) {}) && ...);
  }

  void complete(EventCustom* event) override {
    auto [call, guard] = prepare(event);
    boost::asio::dispatch(guard.get_executor(), std::move(call));
  }

  void postAborted() override {
    auto [call, guard] = prepare(nullptr);
    boost::asio::post(guard.get_executor(), std::move(call));
  }

 private:
  using Executor = boost::asio::associated_executor_t<Handler, BusExecutor>;
  using Guard = boost::asio::executor_work_guard<Executor>;  // Keeps the handler's io_context running.

  // A copy if it can be, so that later listeners see the payload too.
  template <class T>
  static T valueOf(EventCustom* event) {
    static_assert(!kBorrows<T>,
                  "The handler may run after the event has gone. Wait for a std::string or a vector.");
    if (event == nullptr) return T();
    std::optional<T> value;
    event->withPayloadAs<T>([&value](T& payload) {
      if constexpr (std::is_copy_constructible_v<T>) {
        value.emplace(payload);
      } else {
        value.emplace(std::move(payload));
      }
    });
    return std::move(*value);
  }

  auto prepare(EventCustom* event) {
    auto [handler, guard] = std::move(*_pending);
    _pending.reset();
    boost::system::error_code error;
    if (event == nullptr) error = boost::asio::error::operation_aborted;
    auto call = [handler = std::move(handler),
                 arguments = std::tuple(error, valueOf<Payload>(event)...)]() mutable {
      std::apply(std::move(handler), std::move(arguments));
    };
    return std::pair(std::move(call), std::move(guard));
  }

  std::optional<std::pair<Handler, Guard>> _pending;
};

}  // namespace inputbus::detail
