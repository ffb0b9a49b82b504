#pragma once

#include "core/routing/engine.h"
#include "inputbus/core/bus_port.h"
#include "inputbus/core/event_dispatcher.h"

namespace inputbus::detail {

// Dispatches the run's current event, and then as many more as it can. Whichever event is current at the end
// has been dispatched, also if this throws. A Run has:
//
//   getName(), getPayload()  Of the current event.
//   hasNext()                Whether another may follow at once.
//   isNextNamedAlike()       A cheap test, which may say no wrongly.
//   getNextName()
//   advance()
template <class Run>
[[gnu::always_inline]] inline void BusPort::dispatchCustomRun(Run& run) {
  engineOf(*_dispatcher).customs.dispatchQueuedRun(run);
}

}  // namespace inputbus::detail
