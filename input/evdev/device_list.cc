#include "inputbus/input/evdev/device_list.h"

#include <filesystem>
#include <fstream>

#include "input/evdev/device_node.h"
#include "input/evdev/guess.h"

namespace inputbus {

std::vector<EvdevDeviceInfo> listEvdevDevices(const std::string& directory) {
  std::vector<EvdevDeviceInfo> devices;
  for (const std::string& path : evdev::findEventNodes(directory)) {
    EvdevDeviceInfo& info = devices.emplace_back(EvdevDeviceInfo{.path = path});
    try {
      const evdev::Description device = evdev::DeviceNode(path).describe();
      info.name = device.name;
      info.kinds = evdev::guessKinds(device);
    } catch (const std::system_error& error) {
      info.error = error.code();
      std::ifstream name("/sys/class/input" / std::filesystem::path(path).filename() / "device/name");
      std::getline(name, info.name);
    }
  }
  return devices;
}

}  // namespace inputbus
