#pragma once

#include <cstdint>
#include <functional>
#include <utility>

#include "inputbus/bus/producer.h"
#include "inputbus/core/base/this_thread.h"
#include "inputbus/core/bus_link.h"

namespace inputbus::detail {

// A thread's own producer for one bus. When the thread ends, the lane goes back to the bus. A bus is known by
// a serial number, since another may take its address.
class ThreadLane final : public CustomEventLane {
 public:
  // These three are about the calling thread. Null unless that bus is the last that it used.
  static ThreadLane* findRecent(std::uint64_t bus) {
    const ThisThread& thread = ThisThread::get();
    return thread.recentBus == bus ? static_cast<ThreadLane*>(thread.recentLane) : nullptr;
  }

  static ThreadLane& find(std::uint64_t bus, const std::function<Producer()>& make);

  // Frees its lanes to buses that are gone.
  static void dropStale();

  ThreadLane(std::uint64_t bus, Producer own) : producer(std::move(own)), _bus(bus) {}
  ThreadLane(const ThreadLane&) = delete;
  ThreadLane& operator=(const ThreadLane&) = delete;
  ~ThreadLane();

  Lane& lane() const { return *producer._lane; }

  PostResult queue(const InternedName* name, const PayloadType* type, void* object) override;
  PostResult queue(std::string_view name, const PayloadType* type, void* object) override;

  Producer producer;

 private:
  std::uint64_t _bus;
};

}  // namespace inputbus::detail
