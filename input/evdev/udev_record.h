#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

namespace inputbus::evdev {

// udev writes a file here once it has dealt with a device.
inline constexpr const char* kUdevDatabase = "/run/udev/data";

// What udev's rules have said of a node.
struct UdevRecord {
  std::vector<std::string> links;          // Also those that it has given to another node of the same name.
  std::optional<std::string> calibration;  // LIBINPUT_CALIBRATION_MATRIX.
};

bool isUdevRunning();

// Nothing until udev has dealt with the character device of this number, and so always where there is no
// udev.
std::optional<UdevRecord> readUdevRecord(dev_t number);

}  // namespace inputbus::evdev
