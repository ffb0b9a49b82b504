#include <fmt/format.h>

#include <algorithm>

#include "bus/cli/commands/commands.h"
#include "bus/cli/commands/option_kinds.h"
#include "bus/cli/report/event_line.h"
#include "bus/cli/terminal/output.h"
#include "bus/json/json_writer.h"
#include "inputbus/input/evdev/evdev_source.h"

namespace inputbus::cli {
namespace {

struct DevicesOptions {
  std::string directory = kEvdevDirectory;
  bool json = false;
};

constexpr std::string_view kPermissionAdvice =
    "to read input devices, join the 'input' group (sudo usermod -aG input $USER) and log in again";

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

}  // namespace

Action describeDevices(CLI::App& command) {
  const auto options = std::make_shared<DevicesOptions>();
  command.description("List the input devices, and what each is taken for");
  command.add_flag("--json", options->json, "Print JSON Lines");
  addValue(command, "--directory", "DIR", "Where the devices are (default /dev/input)", options->directory);
  command.footer(R"(Examples:
  inputbus devices
  inputbus devices --json | jq -r 'select(.kinds[0] == "touchscreen").path')");
  return [options] { return runDevices(*options); };
}

}  // namespace inputbus::cli
