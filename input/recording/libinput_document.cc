#include "input/recording/libinput_document.h"

#include <algorithm>
#include <queue>
#include <utility>

namespace inputbus::recording {
namespace {

constexpr std::size_t kRowLength = 5;
constexpr const char* kBadRow = "an event is not of the form [sec, usec, type, code, value]";
constexpr const char* kBadId = "`id` is not of the form [bus, vendor, product, version]";
constexpr const char* kBadAxis = "an axis is not of the form [min, max, fuzz, flat, resolution]";

}  // namespace

struct LibinputDocument::Rule {
  Role parent;
  std::string_view key;  // Empty for any child.
  Role role;
  Shape shape;
  const char* fault;  // If it has another shape.
};

LibinputDocument::Role LibinputDocument::enterNode(Shape shape) {
  static constexpr auto kRules = std::to_array<Rule>({
      {Role::Row, "", Role::Number, Shape::Scalar, kBadRow},
      {Role::Rows, "", Role::Row, Shape::List, kBadRow},
      {Role::Entry, "evdev", Role::Rows, Shape::List, "`evdev` is not a list of events"},
      {Role::Entries, "", Role::Entry, Shape::Map, "an entry of `events` is not a map"},
      {Role::Root, "ndevices", Role::DeviceCount, Shape::Scalar, "`ndevices` is not a number"},
      {Role::Root, "devices", Role::Devices, Shape::List, "`devices` is not a list"},
      {Role::Devices, "", Role::Device, Shape::Map, "an entry of `devices` is not a map"},
      {Role::Device, "evdev", Role::Description, Shape::Map, "a device's `evdev` is not a map"},
      {Role::Device, "events", Role::Entries, Shape::List, "`events` is not a list"},
      {Role::Description, "name", Role::Name, Shape::Scalar, "`name` is not text"},
      {Role::Description, "phys", Role::Port, Shape::Scalar, "`phys` is not text"},
      {Role::Description, "id", Role::Id, Shape::List, kBadId},
      {Role::Id, "", Role::Number, Shape::Scalar, kBadId},
      {Role::Description, "codes", Role::CodesByType, Shape::Map, "`codes` is not a map"},
      {Role::Description, "absinfo", Role::Axes, Shape::Map, "`absinfo` is not a map"},
      {Role::Description, "properties", Role::Properties, Shape::List, "`properties` is not a list"},
      {Role::CodesByType, "", Role::Codes, Shape::List, "the codes of a type are not a list"},
      {Role::Codes, "", Role::Code, Shape::Scalar, "a code is not a number"},
      {Role::Axes, "", Role::Axis, Shape::List, kBadAxis},
      {Role::Axis, "", Role::Number, Shape::Scalar, kBadAxis},
      {Role::Properties, "", Role::Property, Shape::Scalar, "a property is not a number"},
  });

  if (_levels.empty()) {
    // A list here is a device's events, pasted alone.
    if (shape == Shape::List) throw MissingDescription();
    return shape == Shape::Map ? Role::Root : Role::Ignored;
  }
  const Level& parent = _levels.back();
  if (parent.isMap && !parent.key) return Role::Ignored;  // This node is the key.
  for (const Rule& rule : kRules) {
    if (rule.parent != parent.role || (!rule.key.empty() && rule.key != parent.key)) continue;
    if (rule.shape != shape) throw BadLine(rule.fault);
    return rule.role;
  }
  return Role::Ignored;
}

// In a map, keys and values take turns.
void LibinputDocument::leaveNode() {
  if (_levels.empty() || !_levels.back().isMap) return;
  std::optional<std::string>& key = _levels.back().key;
  key = key ? std::nullopt : std::optional<std::string>("");
}

void LibinputDocument::beginCollection(bool isMap) {
  if (_levels.size() == kMaxYamlDepth) {
    throw BadLine("the YAML is nested deeper than the limit of " + std::to_string(kMaxYamlDepth));
  }
  const Role role = enterNode(isMap ? Shape::Map : Shape::List);
  if (role == Role::Device) {
    checkDeviceCount(_devices.size() + 1);
    _devices.emplace_back();
  }
  if (role == Role::Row || role == Role::Axis || role == Role::Id) _numbers.clear();
  _levels.push_back({role, isMap, std::nullopt});
}

void LibinputDocument::endCollection() {
  const Role role = _levels.back().role;
  if (role == Role::Row) finishRow();
  if (role == Role::Axis) finishAxis();
  if (role == Role::Id) finishId();
  if (role == Role::Description) {
    described().state = std::exchange(_comments, {}).getDevice().state;
    _devices.back().isDescribed = true;
  }
  if (role == Role::Device && !_devices.back().isDescribed && !_devices.back().events.empty()) {
    throw MissingDescription();
  }
  _levels.pop_back();
  leaveNode();
}

void LibinputDocument::addScalar(const std::string& text) {
  if (!_levels.empty() && _levels.back().isMap && !_levels.back().key) {
    _levels.back().key = text;
    return;
  }
  const Role role = enterNode(Shape::Scalar);
  if (role == Role::Number && _numbers.size() <= kRowLength) _numbers.push_back(text);
  if (role == Role::DeviceCount) _announcesOneDevice = text == "1";
  if (role == Role::Name) described().name = text;
  if (role == Role::Port) described().identity.port = text;
  if (role == Role::Code) declareCode(described(), keyAsNumber(kEventType), parseNumber(text, kEventCode));
  if (role == Role::Property) described().declareProperty(parseNumber(text, kProperty));
  leaveNode();
}

// A key with nothing under it is an empty one, but a gap in a list is a fault.
void LibinputDocument::addNull() {
  if (!_levels.empty() && !_levels.back().isMap) return addScalar("");
  leaveNode();
}

// The key of the list that is open.
int LibinputDocument::keyAsNumber(const Quantity& quantity) const {
  return static_cast<int>(parseNumber(_levels[_levels.size() - 2].key.value_or(""), quantity));
}

void LibinputDocument::finishAxis() {
  if (_numbers.size() != kRowLength) throw BadLine(kBadAxis);
  const auto number = [&](int index, const char* name) -> int {
    return parseNumber(_numbers[index], {name});
  };
  described().declareAxis(keyAsNumber(kAxis), {number(0, "axis minimum"), number(1, "axis maximum"),
                                               number(4, "axis resolution")});
}

void LibinputDocument::finishId() {
  if (_numbers.size() != 4) throw BadLine(kBadId);
  described().busType = static_cast<int>(parseNumber(_numbers[0], kIdPart));
  described().identity.vendor = parseNumber(_numbers[1], kIdPart);
  described().identity.product = parseNumber(_numbers[2], kIdPart);
}

void LibinputDocument::finishRow() {
  if (_numbers.size() != kRowLength) throw BadLine(kBadRow);
  RecordedEvent recorded;
  recorded.time = std::chrono::seconds(parseNumber(_numbers[0], kSeconds));
  recorded.time += std::chrono::microseconds(parseNumber(_numbers[1], kMicroseconds));
  recorded.event = {static_cast<std::uint16_t>(parseNumber(_numbers[2], kEventType)),
                    static_cast<std::uint16_t>(parseNumber(_numbers[3], kEventCode)),
                    static_cast<std::int32_t>(parseNumber(_numbers[4], kEventValue))};
  _devices.back().events.push_back(recorded);
  if (_live && _announcesOneDevice) deliver();
}

void LibinputDocument::deliver() {
  // The time of a device's next event, and its index: a tie goes to the earlier device.
  using Head = std::pair<std::chrono::microseconds, std::size_t>;
  std::priority_queue<Head, std::vector<Head>, std::greater<>> heads;
  for (std::size_t index = 0; index < _devices.size(); ++index) {
    Device& device = _devices[index];
    if (!device.isDescribed) continue;
    if (!device.number) device.number = _handler.addDevice(device.description);
    if (!device.events.empty()) heads.emplace(device.events.front().time, index);
  }
  while (!heads.empty() && !_handler.isDone()) {
    const std::size_t index = heads.top().second;
    heads.pop();
    Device& device = _devices[index];
    const RecordedEvent event = device.events.front();
    device.events.pop_front();
    _handler.addEvent(device.number.value_or(0), event);
    if (!device.events.empty()) heads.emplace(device.events.front().time, index);
  }
}

}  // namespace inputbus::recording
