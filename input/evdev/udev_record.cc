#include "input/evdev/udev_record.h"

#include <libudev.h>
#include <unistd.h>

#include <memory>

namespace inputbus::evdev {

bool isUdevRunning() { return access("/run/udev/control", F_OK) == 0; }

std::optional<UdevRecord> readUdevRecord(dev_t number) {
  const std::unique_ptr<udev, decltype(&udev_unref)> library(udev_new(), udev_unref);
  const std::unique_ptr<udev_device, decltype(&udev_device_unref)> device(
      udev_device_new_from_devnum(library.get(), 'c', number), udev_device_unref);
  // Later versions of udev put this mark on a record that is not final.
  if (!device || udev_device_get_is_initialized(device.get()) <= 0 ||
      udev_device_get_property_value(device.get(), "ID_PROCESSING") != nullptr) {
    return std::nullopt;
  }
  UdevRecord record;
  for (udev_list_entry* link = udev_device_get_devlinks_list_entry(device.get()); link != nullptr;
       link = udev_list_entry_get_next(link)) {
    record.links.emplace_back(udev_list_entry_get_name(link));
  }
  if (const char* matrix = udev_device_get_property_value(device.get(), "LIBINPUT_CALIBRATION_MATRIX")) {
    record.calibration = matrix;
  }
  return record;
}

}  // namespace inputbus::evdev
