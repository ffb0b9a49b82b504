#pragma once

#include <optional>
#include <string>
#include <vector>

#include "input/system/descriptor.h"
#include "tests/input/support/devices.h"

namespace inputbus::test {

// The kernel lets only root open a new device.
enum User : uid_t { kRoot = 0, kNobody = 65534 };

inline constexpr evdev::InputEvent kReport = {EV_SYN, SYN_REPORT, 0};

// What only a live device has.
struct Hardware {
  DeviceIdentity identity;
  std::vector<int> switches;
  std::vector<int> leds;
};

// A device of the running kernel, made through uinput. It is plugged in for as long as it lives.
class VirtualDevice {
 public:
  explicit VirtualDevice(const DeviceSpec& spec, const Hardware& hardware = {});

  const std::string& getPath() const { return _path; }

  // Writes the events and a last SYN_REPORT in one call.
  void send(const Events& events);

  // Presses and releases each key in turn.
  void type(const std::vector<std::uint16_t>& keys);

  void unplug() { _uinput.reset(); }

 private:
  std::optional<detail::Descriptor> _uinput;
  std::string _path;
};

}  // namespace inputbus::test
