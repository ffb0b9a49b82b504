#include "input/recording/getevent_listing.h"

#include <libevdev-1.0/libevdev/libevdev.h>

#include "input/recording/capability_listing.h"
#include "input/recording/fields.h"
#include "inputbus/core/base/printable.h"

namespace inputbus::recording {
namespace {

constexpr std::size_t kLabelWidth = 20;  // getevent cuts longer labels off.

// Takes "value 0, min 0, max 4095, fuzz 0, flat 0, resolution 0". Old versions give no resolution.
void readAxisInfo(Fields& fields, int code, evdev::Description& device) {
  const auto after = [&](std::string_view label) {
    return fields.skipPast(label) ? fields.number({label}) : 0;
  };
  const int value = after("value");
  const evdev::AxisRange range = {after("min"), after("max"), after("resolution")};
  if (code >= ABS_CNT) return;
  device.declareAxis(code, range);
  device.state.axes[code] = value;
}

}  // namespace

bool isHexWord(std::string_view word, std::size_t digits) {
  return word.size() == digits && word.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

std::uint16_t parseGeteventCode(int type, std::string_view label) {
  if (label.empty() || isHexWord(label, 4)) return parseNumber(label, kEventCode, kHex);
  const int code = libevdev_event_code_from_name_n(type, label.data(), label.size());
  if (code >= 0) return code;

  // getevent prints the first name that a code has, which for these is the name of a group.
  constexpr auto kGroups = std::to_array<std::pair<std::string_view, std::uint16_t>>({
      {"BTN_MISC", BTN_MISC},
      {"BTN_MOUSE", BTN_MOUSE},
      {"BTN_JOYSTICK", BTN_JOYSTICK},
      {"BTN_GAMEPAD", BTN_GAMEPAD},
      {"BTN_DIGI", BTN_DIGI},
      {"BTN_WHEEL", BTN_WHEEL},
      {"BTN_TRIGGER_HAPPY", BTN_TRIGGER_HAPPY},
  });
  for (const auto& [name, first] : kGroups) {
    if (type == EV_KEY && label == name) return first;
  }
  for (int other = 0; label.size() == kLabelWidth && other <= libevdev_event_type_get_max(type); ++other) {
    const char* name = libevdev_event_code_get_name(type, other);
    if (name != nullptr && std::string_view(name).starts_with(label)) return other;
  }
  // Vendors' kernels have names of their own. Nothing tells their numbers, so the decoder gets one it
  // ignores.
  const char* typeName = libevdev_event_type_get_name(type);
  const bool ofType = typeName != nullptr && label.starts_with(std::string(typeName).substr(3) + "_");
  if (type != EV_SYN && (ofType || (type == EV_KEY && label.starts_with("BTN_")))) return UINT16_MAX;
  throw BadLine("the event code " + detail::quoteStart(label) + " is unknown");
}

bool GeteventListing::readLine(std::string_view line) {
  Fields fields(line);
  const std::string_view label = fields.word(":");
  const bool hasColon = fields.skip(":");
  const auto id = tryNumber(fields.rest(), kIdPart, kHex);
  if (label == "name" && hasColon) {
    // A device is announced again by each command, but its path may have gone to another.
    const std::string name(fields.quotedRest());
    if (!_device.name.empty() && name != _device.name) *this = {};
    _device.name = name;
  } else if (label == "location" && hasColon) {
    _device.identity.port = fields.quotedRest();
  } else if (label == "bus" && id) {
    _device.busType = static_cast<int>(*id);
  } else if (label == "vendor" && id) {
    _device.identity.vendor = *id;
  } else if (label == "product" && id) {
    _device.identity.product = *id;
  } else if (line == "input props:") {
    _section = kPropertySection;
    _listsProperties = true;
  } else if (label != "version" && label != "id" && line != "events:") {
    return _section == kPropertySection ? readProperty(line) : readCodes(line);
  }
  return true;
}

// Takes "KEY (0001): KEY_POWER* 0073", or a line that goes on with such a list. A star marks what is on.
bool GeteventListing::readCodes(std::string_view text) {
  Fields fields(text);
  if (Fields ahead = fields; ahead.word().size() <= 3 && ahead.skip("(")) {
    const auto type = tryNumber(ahead.word(")"), kEventType, kHex);
    if (!type || !ahead.skip("):")) return false;
    _section = static_cast<int>(*type);
    fields = ahead;
  }
  if (_section == kNoSection) return false;
  // A line of numbers is an event, if it has a value.
  if (Fields ahead = fields; !ahead.word().empty() && !ahead.word().empty() && isHexWord(ahead.word(), 8))
    return false;
  try {
    while (!fields.rest().empty()) {
      const int code = parseGeteventCode(_section, fields.word("*:"));
      _device.declare(_section, code);
      setState(_device.state, _section, code, fields.skip("*"));
      if (_section != EV_ABS) continue;
      readAxisInfo(fields, code, _device);
      break;
    }
  } catch (const BadLine&) {
    return false;  // The list has no mark at its end.
  }
  return true;
}

bool GeteventListing::readProperty(std::string_view word) {
  const int property = isHexWord(word, 4) ? static_cast<int>(parseNumber(word, kProperty, kHex))
                                          : libevdev_property_from_name_n(word.data(), word.size());
  _device.declareProperty(property);
  return property >= 0 || word == "<none>";
}

evdev::Description GeteventListing::getDevice() const {
  evdev::Description device = _device;
  // The panels of phones have BTN_TOOL_FINGER too, and would be taken for touchpads.
  if (!_listsProperties && device.isMultiTouch()) device.declareProperty(INPUT_PROP_DIRECT);
  return device;
}

}  // namespace inputbus::recording
