#include "input/recording/capability_listing.h"

#include "input/recording/fields.h"

namespace inputbus::recording {

bool CapabilityListing::readLine(std::string_view line) {
  Fields fields(line);
  if (fields.skip("Event type")) {
    _type = fields.number(kEventType);
    _axis = -1;
    return true;
  }
  if (fields.skip("Event code")) {
    const int code = fields.number(kEventCode);
    _device.declare(_type, code);
    _axis = _type == EV_ABS && code < ABS_CNT ? code : -1;
    if (_type == EV_KEY && code < KEY_CNT) _device.state.keys[code] = line.ends_with(" state 1");
    return true;
  }
  if (fields.skip("Repeat type") || fields.skip("Repeat code")) {
    _axis = -1;
    return true;
  }
  if (fields.skip("Property") && fields.skip("type")) {
    _device.declareProperty(fields.number(kProperty));
    return true;
  }

  const std::string_view label = fields.word();
  if (label == "Fuzz" || label == "Flat" || label == "State") return true;
  if (label != "Value" && label != "Min" && label != "Max" && label != "Resolution") return false;
  const int number = fields.number({label});
  if (_axis < 0) return true;
  if (label == "Value") _device.state.axes[_axis] = number;
  if (label == "Min") _device.ranges[_axis].minimum = number;
  if (label == "Max") _device.ranges[_axis].maximum = number;
  if (label == "Resolution") _device.ranges[_axis].resolution = number;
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
