#include <libevdev-1.0/libevdev/libevdev.h>

#include <map>

#include "input/recording/formats.h"
#include "input/recording/line_format.h"
#include "inputbus/core/base/printable.h"

namespace inputbus::recording {
namespace {

constexpr std::size_t kLabelWidth = 20;  // getevent cuts longer labels off.

bool isHexWord(std::string_view word, std::size_t digits) {
  return word.size() == digits && word.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

// The parts of "[ 12.345678] /dev/input/event2: EV_KEY KEY_POWER DOWN". The first two may be missing.
struct EventLine {
  std::optional<std::string_view> time;
  std::string_view path;
  std::string_view type;
  std::string_view code;
  std::string_view value;
};

EventLine split(std::string_view line) {
  Fields fields(line);
  EventLine parts;
  if (fields.skip("[")) {
    parts.time = fields.word("]");
    fields.skip("]");
  } else if (Fields ahead = fields; tryNumber(ahead.word("-"), kSeconds) && ahead.skip("-")) {
    parts.time = fields.word(":");
    fields.skip(":");
  }
  if (fields.rest().starts_with('/')) {
    parts.path = fields.word(":");
    fields.skip(":");
  }
  parts.type = fields.word();
  parts.code = fields.word();
  parts.value = fields.word();  // With -r, a rate follows.
  return parts;
}

// Strict enough to tell the first event from what was pasted above it.
bool isEvent(const EventLine& parts) {
  if (parts.path.starts_with("/dev/input/") && parts.time) return true;
  if (parts.type.starts_with("EV_")) {
    return parts.time || isHexWord(parts.value, 8) || parts.value == "DOWN" || parts.value == "UP";
  }
  return isHexWord(parts.type, 4) && isHexWord(parts.code, 4) && isHexWord(parts.value, 8);
}

std::uint16_t parseType(std::string_view label) {
  const int type = libevdev_event_type_from_name_n(label.data(), label.size());
  if (type >= 0) return type;
  if (!isHexWord(label, 4)) throw BadLine("the event type " + detail::quoteStart(label) + " is unknown");
  return parseNumber(label, kEventType, kHex);
}

std::uint16_t parseCode(int type, std::string_view label) {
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

std::int32_t parseValue(std::string_view label) {
  if (label == "UP") return 0;
  if (label == "DOWN") return 1;
  if (label == "REPEAT") return 2;
  if (label.starts_with("MT_TOOL_")) return MT_TOOL_FINGER;  // The decoder treats all tools alike.
  return parseHexValue(label);
}

// getevent describes no device, so the decoder infers each from its events.
class GeteventFormat final : public LineFormat {
 public:
  using LineFormat::LineFormat;

 private:
  struct Node {
    std::string name;
    std::optional<std::size_t> device;  // From its first event on.
  };

  bool readLine(std::string_view line) override {
    Fields fields(line);
    if (fields.skip("add device") && fields.skipPast(":")) {
      _lastAdded = fields.rest();
      removeNode(_lastAdded);
      findNode(_lastAdded);
      return true;
    }
    if (fields.skip("remove device") && fields.skipPast(":")) {
      removeNode(fields.rest());
      return true;
    }
    if (fields.skip("name:")) {
      findNode(_lastAdded).name = fields.quotedRest();
      return true;
    }
    // Before the events, people paste the listing of `getevent -p` and further commands.
    return line.starts_with("could not ") || readEvent(line) || !_hasEvents;
  }

  bool readEvent(std::string_view line) {
    const EventLine parts = split(line);
    const bool hasType = parts.type.starts_with("EV_") || isHexWord(parts.type, 4);
    if (_hasEvents ? !parts.time && parts.path.empty() && !hasType : !isEvent(parts)) return false;
    _hasEvents = true;
    RecordedEvent recorded;
    if (parts.time) recorded.time = parseTime(*parts.time);
    recorded.event.type = parseType(parts.type);
    recorded.event.code = parseCode(recorded.event.type, parts.code);
    recorded.event.value = parseValue(parts.value);

    // Told to watch one device, getevent leaves the path out of its events.
    Node& node = findNode(parts.path.empty() && _nodes.size() == 1 ? _nodes.begin()->first : parts.path);
    if (!node.device) {
      evdev::Description device;
      device.name = node.name.empty() ? parts.path : node.name;
      device.isInferred = true;
      node.device = _handler.addDevice(std::move(device));
    }
    _handler.addEvent(*node.device, recorded);
    return true;
  }

  Node& findNode(std::string_view path) {
    const auto found = _nodes.find(path);
    if (found != _nodes.end()) return found->second;
    checkDeviceCount(_nodes.size() + 1);
    return _nodes[std::string(path)];
  }

  void removeNode(std::string_view path) {
    const auto found = _nodes.find(path);
    if (found == _nodes.end()) return;
    if (const auto device = found->second.device) _handler.removeDevice(*device);
    _nodes.erase(found);
  }

  std::map<std::string, Node, std::less<>> _nodes;
  std::string _lastAdded;
  bool _hasEvents = false;
};

}  // namespace

bool isGeteventStart(std::string_view line) {
  if (line.starts_with("add device ") && line.find(": /") != std::string_view::npos) return true;
  return isEvent(split(line));
}

void readGetevent(RecordingInput& input, RecordingHandler& handler) {
  GeteventFormat(handler).read(input, "getevent's output");
}

}  // namespace inputbus::recording
