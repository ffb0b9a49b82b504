#pragma once

#include <atomic>

#include "inputbus/core/bus_link.h"

namespace inputbus::detail {

// A dispatcher's link to its bus, which may go at any moment. Safe on any thread, and takes no lock.
class BusConnection {
 public:
  void attach(BusLink& link);
  void detach() noexcept;

  // For calls that run user code, which may itself destroy the bus. Null if there is none.
  BusLink* getOnDispatchThread() const { return _link.load(); }

  PostResult queue(NameRef name, PayloadRef payload);
  bool holdsDispatchThread();

 private:
  class Visit;

  // Sequentially consistent. A visitor counts itself and then reads the link; detach() clears the link and
  // then reads the count. So either the visitor finds no link, or detach() waits for it.
  std::atomic<BusLink*> _link = nullptr;
  std::atomic<int> _visitors = 0;
  std::atomic<bool> _hasDetached = false;  // Set before the link is cleared.
};

}  // namespace inputbus::detail
