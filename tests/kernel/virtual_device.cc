#include "tests/kernel/virtual_device.h"

#include <fcntl.h>
#include <glob.h>
#include <linux/uinput.h>

#include <cstring>
#include <system_error>

namespace inputbus::test {
namespace {

void check(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), "uinput");
}

std::string findNode(const std::string& systemName) {
  glob_t found{};
  const std::string pattern = "/sys/class/input/" + systemName + "/event*";
  check(glob(pattern.c_str(), 0, nullptr, &found) == 0);  // NOLINT(concurrency-mt-unsafe): no ~ is expanded.
  std::string path = std::string("/dev/input") + std::strrchr(found.gl_pathv[0], '/');
  globfree(&found);
  return path;
}

}  // namespace

VirtualDevice::VirtualDevice(const DeviceSpec& spec, const Hardware& hardware)
    : _uinput(open("/dev/uinput", O_RDWR | O_CLOEXEC)) {
  const auto control = [&](unsigned long request, auto argument) {
    check(ioctl(_uinput->get(), request, argument) >= 0);
  };
  if (!spec.keys.empty()) control(UI_SET_EVBIT, EV_KEY);
  if (!spec.relativeAxes.empty()) control(UI_SET_EVBIT, EV_REL);
  if (!spec.axes.empty()) control(UI_SET_EVBIT, EV_ABS);
  if (!hardware.switches.empty()) control(UI_SET_EVBIT, EV_SW);
  if (!hardware.leds.empty()) control(UI_SET_EVBIT, EV_LED);
  for (const int code : hardware.switches) control(UI_SET_SWBIT, code);
  for (const int code : hardware.leds) control(UI_SET_LEDBIT, code);
  for (const int property : spec.properties) control(UI_SET_PROPBIT, property);
  for (const int code : spec.keys) control(UI_SET_KEYBIT, code);
  for (const int code : spec.relativeAxes) control(UI_SET_RELBIT, code);
  for (const auto& [code, range] : spec.axes) {
    const uinput_abs_setup setup = {
        static_cast<std::uint16_t>(code),
        {.minimum = range.minimum, .maximum = range.maximum, .resolution = range.resolution}};
    control(UI_ABS_SETUP, &setup);
  }
  const auto& [vendor, product, port] = hardware.identity;
  if (!port.empty()) control(UI_SET_PHYS, port.c_str());
  uinput_setup setup = {.id = {.bustype = BUS_VIRTUAL, .vendor = vendor, .product = product}};
  spec.name.copy(setup.name, sizeof(setup.name) - 1);
  control(UI_DEV_SETUP, &setup);
  control(UI_DEV_CREATE, 0);

  std::array<char, 64> systemName{};
  control(UI_GET_SYSNAME(sizeof(systemName)), systemName.data());
  _path = findNode(systemName.data());
}

void VirtualDevice::send(const Events& events) {
  std::vector<input_event> bytes;
  for (const evdev::InputEvent& event : events) {
    bytes.push_back({.type = event.type, .code = event.code, .value = event.value});
  }
  bytes.push_back({.type = EV_SYN, .code = SYN_REPORT});
  check(write(_uinput->get(), bytes.data(), bytes.size() * sizeof(input_event)) > 0);
}

void VirtualDevice::type(const std::vector<std::uint16_t>& keys) {
  Events events;
  for (const std::uint16_t code : keys)
    events.insert(events.end(), {key(code, 1), kReport, key(code, 0), kReport});
  send(events);
}

}  // namespace inputbus::test
