#include "input/recording/capability_listing.h"

#include <libevdev-1.0/libevdev/libevdev.h>

#include "input/recording/fields.h"

namespace inputbus::recording {

void setState(evdev::DeviceState& state, int type, int code, bool isOn) {
  if (type == EV_KEY && code < KEY_CNT) state.keys[code] = isOn;
  if (type == EV_SW && code < SW_CNT) state.switches[code] = isOn;
  if (type == EV_LED && code < LED_CNT) state.leds[code] = isOn;
}

bool listsCodes(const evdev::Description& device) {
  return device.keys.any() || device.relativeAxes.any() || device.axes.any() || device.switches.any();
}

bool CapabilityListing::readLine(std::string_view line) {
  Fields fields(line);
  if (fields.skip("Event type")) {
    _type = fields.number(kEventType);
    _code = -1;
    return true;
  }
  if (fields.skip("Event code")) {
    _code = fields.number(kEventCode);
    // A list that was cut may start below the line that gives the type.
    if (fields.skip("(")) {
      const std::string_view name = fields.word(")");
      const int type = libevdev_event_type_from_code_name_n(name.data(), name.size());
      if (type >= 0) _type = type;
    }
    _device.declare(_type, _code);
    setState(_device.state, _type, _code, line.ends_with(" state 1"));
    return true;
  }
  if (fields.skip("Repeat type") || fields.skip("Repeat code")) {
    _code = -1;
    return true;
  }
  if (fields.skip("Property") && fields.skip("type")) {
    _device.declareProperty(fields.number(kProperty));
    return true;
  }

  const std::string_view label = fields.word();
  if (label == "Fuzz" || label == "Flat") return true;
  if (label == "State") {
    if (_code >= 0) setState(_device.state, _type, _code, fields.rest() == "1");
    return true;
  }
  if (label != "Value" && label != "Min" && label != "Max" && label != "Resolution") return false;
  if (fields.rest().find_first_of("-0123456789") != 0) return false;  // Such as "Max is what I doubt".
  const int number = fields.number({label});
  if (_type != EV_ABS || _code < 0 || _code >= ABS_CNT) return true;
  if (label == "Value") _device.state.axes[_code] = number;
  if (label == "Min") _device.ranges[_code].minimum = number;
  if (label == "Max") _device.ranges[_code].maximum = number;
  if (label == "Resolution") _device.ranges[_code].resolution = number;
  return true;
}

void CapabilityListing::readComment(std::string_view text) {
  try {
    readLine(text);
  } catch (const BadLine&) {
    return;  // Someone's own remark, which only begins like the list.
  }
}

}  // namespace inputbus::recording
