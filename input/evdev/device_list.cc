#include "inputbus/input/evdev/device_list.h"

#include <sys/stat.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "input/evdev/device_node.h"
#include "input/evdev/guess.h"
#include "input/evdev/node_rules.h"

namespace inputbus {
namespace {

void askNode(EvdevDeviceInfo& info, const std::vector<DeviceRule>& rules) {
  evdev::DeviceNode node(info.path);
  const evdev::Description device = node.describe();
  const evdev::Verdict verdict = evdev::NodeRules(rules, device, node.getNumber()).decide();
  const DeviceRule rule = verdict.rule ? rules[*verdict.rule] : DeviceRule();
  info.name = device.name;
  info.identity = device.identity;
  info.rule = verdict.rule;
  info.privateRuleInDoubt = verdict.privateRuleInDoubt;
  if (!rule.ignore) info.kinds = evdev::guessKinds(device, rule.treatAs);
}

void askSysfs(EvdevDeviceInfo& info) {
  const auto folder = "/sys/class/input" / std::filesystem::path(info.path).filename() / "device";
  std::getline(std::ifstream(folder / "name"), info.name);
  std::getline(std::ifstream(folder / "phys"), info.identity.port);
  std::ifstream(folder / "id/vendor") >> std::hex >> info.identity.vendor;
  std::ifstream(folder / "id/product") >> std::hex >> info.identity.product;
}

void askUdev(EvdevDeviceInfo& info) {
  struct stat status {};
  if (stat(info.path.c_str(), &status) != 0 || !S_ISCHR(status.st_mode)) return;
  info.links = evdev::readUdevRecord(status.st_rdev).value_or(evdev::UdevRecord()).links;
  std::ranges::sort(info.links);
}

}  // namespace

std::vector<EvdevDeviceInfo> listEvdevDevices(const std::string& directory,
                                              const std::vector<DeviceRule>& rules) {
  std::vector<EvdevDeviceInfo> devices;
  for (const std::string& path : evdev::findEventNodes(directory)) {
    EvdevDeviceInfo& info = devices.emplace_back(EvdevDeviceInfo{.path = path});
    try {
      askNode(info, rules);
    } catch (const std::system_error& error) {
      info.error = error.code();
      askSysfs(info);
    }
    askUdev(info);
  }
  return devices;
}

}  // namespace inputbus
