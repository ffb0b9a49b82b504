#include <libevdev-1.0/libevdev/libevdev.h>

#include <map>

#include "input/recording/formats.h"
#include "input/recording/getevent_listing.h"
#include "input/recording/line_format.h"
#include "inputbus/core/base/printable.h"

namespace inputbus::recording {
namespace {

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

std::int32_t parseValue(std::string_view label) {
  if (label == "UP") return 0;
  if (label == "DOWN") return 1;
  if (label == "REPEAT") return 2;
  if (label.starts_with("MT_TOOL_")) {
    const int tool = libevdev_event_value_from_name_n(EV_ABS, ABS_MT_TOOL_TYPE, label.data(), label.size());
    return tool < 0 || tool == MT_TOOL_MAX ? MT_TOOL_FINGER : tool;
  }
  return parseHexValue(label);
}

class GeteventFormat final : public LineFormat {
 public:
  using LineFormat::LineFormat;

 private:
  struct Node {
    GeteventListing listing;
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
    if (readEvent(line)) return true;
    if (const auto node = _nodes.find(_lastAdded);
        node != _nodes.end() && node->second.listing.readLine(line))
      return true;
    // Before the events, people paste further commands.
    return line.starts_with("could not ") || !_hasEvents;
  }

  bool readEvent(std::string_view line) {
    const EventLine parts = split(line);
    const bool hasType = parts.type.starts_with("EV_") || isHexWord(parts.type, 4);
    if (_hasEvents ? !parts.time && parts.path.empty() && !hasType : !isEvent(parts)) return false;
    _hasEvents = true;
    RecordedEvent recorded;
    if (parts.time) recorded.time = parseTime(*parts.time);
    recorded.event.type = parseType(parts.type);
    recorded.event.code = parseGeteventCode(recorded.event.type, parts.code);
    recorded.event.value = parseValue(parts.value);

    // Told to watch one device, getevent leaves the path out of its events.
    Node& node = findNode(parts.path.empty() && _nodes.size() == 1 ? _nodes.begin()->first : parts.path);
    if (!node.device) {
      evdev::Description device = node.listing.getDevice();
      if (device.name.empty()) device.name = parts.path;
      device.isInferred = !listsCodes(device);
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
