#include "bus/cli/commands/live_devices.h"

#include <system_error>

#include "bus/cli/terminal/messages.h"

namespace inputbus::cli {

std::unique_ptr<EvdevSource> openDevices(SinkFactory& sinks, EvdevOptions devices,
                                         const SourceOptions& source) {
  devices.treatAs = source.treatAs;
  devices.input = source.input;
  std::unique_ptr<EvdevSource> opened;
  try {
    opened = std::make_unique<EvdevSource>(sinks, devices);
  } catch (const std::system_error& error) {
    throw BadInput(error.what());
  }
  if (opened->getDeviceCount() == 0) {
    const bool isFiltered = !devices.kinds.empty() || !devices.nameContains.empty();
    const std::string where = devices.paths.empty() ? " in " + devices.directory : "";
    printMessage(std::string(isFiltered ? "no matching" : "no") + " input devices to read" + where +
                 "; waiting for one to be plugged in");
  }
  return opened;
}

}  // namespace inputbus::cli
