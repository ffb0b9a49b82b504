#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "inputbus/bus/lane/lane_writer.h"
#include "inputbus/core/base/this_thread.h"
#include "inputbus/core/routing/bus_link.h"

namespace inputbus::detail {

// A thread's own lane to one bus. When the thread ends, the lane goes back to the bus. A bus is known by
// a serial number, since another may take its address.
class ThreadLane final : public CustomEventLane {
 public:
  // These three are about the calling thread. Null unless that bus is the last that it used.
  static ThreadLane* findRecent(std::uint64_t bus) {
    const ThisThread& thread = ThisThread::get();
    return thread.recentBus == bus ? static_cast<ThreadLane*>(thread.recentLane) : nullptr;
  }

  static ThreadLane& find(std::uint64_t bus, const std::shared_ptr<Hub>& hub, const ProducerOptions& options);

  // Frees its lanes to buses that are gone.
  static void dropStale();

  ThreadLane(std::uint64_t bus, std::shared_ptr<LaneWriter> lane) : _lane(std::move(lane)), _bus(bus) {}
  ThreadLane(const ThreadLane&) = delete;
  ThreadLane& operator=(const ThreadLane&) = delete;
  ~ThreadLane();

  LaneWriter& lane() const { return *_lane; }

  PostResult queue(const InternedName* name, const PayloadType* type, void* object) override;
  PostResult queue(std::string_view name, const PayloadType* type, void* object) override;

 private:
  std::shared_ptr<LaneWriter> _lane;
  std::uint64_t _bus;
};

}  // namespace inputbus::detail
