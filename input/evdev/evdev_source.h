#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

#include "inputbus/core/events/device.h"
#include "inputbus/input/evdev/device_list.h"
#include "inputbus/input/evdev/device_rule.h"
#include "inputbus/input/input_sink.h"
#include "inputbus/input/producer_options.h"

namespace inputbus {

struct EvdevOptions {
  // The nodes to read, or links to them. Empty means every device of `directory`, now and later.
  std::vector<std::string> paths;

  // A path that is missing or unreadable at the start is waited for, and is no error. One that is
  // something other than an input device still is.
  bool waitForPaths = false;

  std::string directory = kEvdevDirectory;

  // Read only the devices that are guessed to be of one of these kinds, and whose name holds this text.
  // Empty means any.
  std::vector<DeviceKind> kinds;
  std::string nameContains;

  // Overrules the guess, for every device whose rule does not.
  std::optional<DeviceKind> treatAs;

  // Keeps the devices' events from every other program, the desktop and the console included. A device is
  // grabbed once none of its keys is down. One that has only switches is left alone, unless `paths` names it.
  bool grab = false;

  InputOptions input;

  // Of each device's lane. A larger one merges later, and takes longer to clear after a stall.
  std::size_t capacity = 1024;

  // The first that matches a device overrules `treatAs`, `grab` and `input`, as far as it sets them.
  std::vector<DeviceRule> rules;

  // udev's LIBINPUT_CALIBRATION_MATRIX applies to a device for which neither its rule nor `input` has one.
  bool usesUdevCalibration = true;
};

// Reads Linux input devices on one thread of its own, each into a sink with Overflow::Merge, and follows them
// as they are unplugged and plugged in. Make and destroy it on any thread; `sinks` must outlive it.
// Problems after the start go to SinkFactory::warn.
class EvdevSource {
 public:
  // The devices that are present are open when it returns. Throws std::system_error, naming the path, if one
  // of options.paths cannot be opened, and std::invalid_argument for options that cannot work.
  explicit EvdevSource(SinkFactory& sinks, EvdevOptions options = {});

  // Joins the thread, and closes the sinks, which cancels their touches and releases their keys.
  ~EvdevSource();

  EvdevSource(const EvdevSource&) = delete;
  EvdevSource& operator=(const EvdevSource&) = delete;

  // How many devices are being read. Safe on any thread.
  std::size_t getDeviceCount() const;

 private:
  class Impl;
  std::unique_ptr<Impl> _impl;
};

}  // namespace inputbus
