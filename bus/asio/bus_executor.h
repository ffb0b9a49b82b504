#pragma once

// Boost 1.74's coroutine headers use <utility> without including it.
#include <utility>
// Asio follows.
#include <boost/asio/execution.hpp>
#include <boost/asio/execution_context.hpp>
#include <functional>
#include <memory>
#include <type_traits>

#include "inputbus/bus/asio/bus_pin.h"
#include "inputbus/bus/bus.h"

namespace inputbus {

class EventWaiter;

// An Asio executor that runs work on a bus's dispatch thread, in one order with its normal lanes.
//
// Safe on any thread, and it may outlive its bus. Work is never refused as full: on any dispatch thread it
// goes past the lane's bound, up to ProducerOptions::kMaxPastCapacity, and other threads wait for room. Once
// the bus stops, new work is destroyed unrun.
class BusExecutor {
 public:
  explicit BusExecutor(Bus& bus);

  // asio::post always queues. asio::dispatch runs the work at once on the dispatch thread.
  template <class Function>
  void execute(Function&& function) const {
    std::decay_t<Function> work(std::forward<Function>(function));
    if (_mayRunAtOnce && runAtOnce(std::ref(work))) return;
    queue(std::move(work), true);
  }

  bool running_in_this_thread() const noexcept;  // NOLINT(readability-identifier-naming): Asio's name.

  // Asio's properties.
  boost::asio::execution_context& query(boost::asio::execution::context_t) const noexcept;

  boost::asio::execution::blocking_t query(boost::asio::execution::blocking_t) const noexcept {
    using Blocking = boost::asio::execution::blocking_t;
    return _mayRunAtOnce ? Blocking(Blocking::possibly) : Blocking(Blocking::never);
  }

  BusExecutor require(boost::asio::execution::blocking_t::never_t) const { return {_context, false}; }
  BusExecutor require(boost::asio::execution::blocking_t::possibly_t) const { return {_context, true}; }

  bool operator==(const BusExecutor&) const noexcept = default;

 private:
  friend class EventWaiter;

  BusExecutor(std::shared_ptr<detail::BusContext> context, bool mayRunAtOnce)
      : _context(std::move(context)), _mayRunAtOnce(mayRunAtOnce) {}

  // False, and the work has not run, on any other thread.
  bool runAtOnce(const std::function<void()>& work) const;

  template <class Function>
  void queue(Function&& work, bool mayThrow) const {
    const detail::BusPin bus(*_context);
    if (detail::LaneWriter* lane = bus.threadLane()) lane->postWork(std::forward<Function>(work), mayThrow);
  }

  std::shared_ptr<detail::BusContext> _context;
  bool _mayRunAtOnce = true;
};

}  // namespace inputbus
