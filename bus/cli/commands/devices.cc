#include "bus/cli/commands/devices.h"

#include <fmt/format.h>

#include <algorithm>

#include "bus/cli/device_kinds.h"
#include "bus/cli/live_devices.h"
#include "bus/cli/output.h"
#include "bus/json/json_writer.h"

namespace inputbus::cli {
namespace {

std::string toJson(const EvdevDeviceInfo& device) {
  std::string text;
  JsonWriter json(text);
  json.beginObject().key("path").string(device.path).key("name").string(device.name);
  json.key("kinds").beginArray();
  for (const DeviceKind kind : device.kinds) json.word(toString(kind));
  json.endArray();
  if (device.error) json.key("error").string(device.error.message());
  json.endObject();
  return text;
}

std::string toRow(const EvdevDeviceInfo& device) {
  std::string takenFor = device.kinds.empty() ? "(not used)" : joinKinds(device.kinds);
  if (device.error) takenFor = "(" + device.error.message() + ")";
  return fmt::format("{:18}  {:22}  {}", printable(device.path), takenFor, printable(device.name));
}

}  // namespace

ExitStatus runDevices(const DevicesOptions& options) {
  const std::vector<EvdevDeviceInfo> devices = listEvdevDevices(options.directory);
  Output output;
  for (const EvdevDeviceInfo& device : devices)
    output.printLine(options.json ? toJson(device) : toRow(device));
  const ExitStatus status = output.finish();

  const auto denied = std::ranges::count_if(
      devices, [](const EvdevDeviceInfo& device) { return device.error == std::errc::permission_denied; });
  if (denied > 0) {
    printMessage(
        fmt::format("no permission for {} of {} devices; {}", denied, devices.size(), kPermissionAdvice));
  }
  if (devices.empty()) printMessage("no input devices in " + options.directory);
  return status;
}

}  // namespace inputbus::cli
