#include "inputbus/bus/lane/room_watch.h"

#include <memory>
#include <utility>

namespace inputbus::detail {

using Callback = std::function<void()>;

void RoomWatch::setCallback(Callback callback) {
  auto* fresh = callback ? new Callback(std::move(callback)) : nullptr;
  const std::unique_ptr<Callback> replaced(_callback.exchange(fresh, std::memory_order_acq_rel));
}

void RoomWatch::tell() noexcept {
  if (_wakeAt.exchange(kNever, std::memory_order_acq_rel) == kNever) return;
  _signal.raise();
  if (const std::unique_ptr<Callback> callback{_callback.exchange(nullptr, std::memory_order_acq_rel)})
    (*callback)();
}

}  // namespace inputbus::detail
