#pragma once

#include <memory>
#include <mutex>

namespace inputbus::detail {

// The state that the Asio adapter keeps for one bus.
class Adapter {
 public:
  virtual ~Adapter() = default;

  // The last event has been dispatched or discarded, on this thread.
  virtual void onBusEnded() noexcept = 0;
  virtual void onBusDestroyed() noexcept = 0;
};

// Lets a bus own its adapter without knowing of Asio. Safe on any thread.
class AdapterSlot {
 public:
  // Null until it has been made.
  std::shared_ptr<Adapter> find() {
    const std::lock_guard lock(_mutex);
    return _adapter;
  }

  template <class Make>
  std::shared_ptr<Adapter> findOrMake(const Make& make) {
    const std::lock_guard lock(_mutex);
    if (!_adapter) _adapter = make();
    return _adapter;
  }

 private:
  std::mutex _mutex;
  std::shared_ptr<Adapter> _adapter;
};

}  // namespace inputbus::detail
