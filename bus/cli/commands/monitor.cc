#include "bus/cli/commands/monitor.h"

#include "bus/cli/live_devices.h"
#include "bus/cli/report.h"
#include "bus/cli/session.h"

namespace inputbus::cli {

ExitStatus runMonitor(const MonitorOptions& options) {
  // None of our own listeners can stall, so the watchdog could report only a busy machine.
  Session session(options.source.screen, {.watchdogLimit = {}});
  Report report(session, options.report, EventClock::forLiveInput());
  report.showDevices();
  const auto devices = openDevices(session.bus(), options.devices, options.source);
  session.run(Session::Until::Interrupted);
  report.finish("Live input");
  return session.finish();
}

}  // namespace inputbus::cli
