#include "bus/cli/commands/monitor.h"

#include "bus/cli/journals.h"
#include "bus/cli/live_devices.h"
#include "bus/cli/report.h"
#include "bus/cli/script.h"
#include "bus/cli/session.h"

namespace inputbus::cli {

ExitStatus runMonitor(const MonitorOptions& options) {
  Session session(options.source.screen, busOptionsFor(options.report.scriptPath));
  const auto script = loadScript(session, options.report.scriptPath);
  Report report(session, options.report, EventClock::forLiveInput());
  report.showDevices();
  const auto devices = openDevices(session.bus(), options.devices, options.source);
  const auto journal = startJournal(session, options.record, {.layout = options.source.input.layout});
  session.run(Session::Until::Interrupted);
  report.finish("Live input");
  return session.finish();
}

}  // namespace inputbus::cli
