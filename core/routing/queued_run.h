#pragma once

#include "core/routing/router.h"
#include "inputbus/core/bus_link.h"

namespace inputbus::detail {

// Dispatches `first`, and then each payload that `next(PayloadRef&)` gives, until it returns false. The run
// may end sooner: the payload that was given last has always been dispatched, also if this throws.
template <class Next>
[[gnu::always_inline]] inline void BusPort::dispatchCustomRun(NameRef name, PayloadRef first, Next next) {
  Access::router(*_dispatcher).dispatchQueuedRun(name, first, next);
}

}  // namespace inputbus::detail
