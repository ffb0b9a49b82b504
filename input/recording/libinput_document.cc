#include "input/recording/libinput_document.h"

#include <array>

namespace inputbus::recording {
namespace {

constexpr std::size_t kMostNumbers = 6;  // One more than any list may have.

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
      {Role::Row, "", Role::Number, Shape::Scalar, kBadLibinputRow},
      {Role::Rows, "", Role::Row, Shape::List, kBadLibinputRow},
      {Role::Entry, "evdev", Role::Rows, Shape::List, "`evdev` is not a list of events"},
      {Role::Entries, "", Role::Entry, Shape::Map, "an entry of `events` is not a map"},
      {Role::Root, "ndevices", Role::DeviceCount, Shape::Scalar, "`ndevices` is not a number"},
      {Role::Root, "devices", Role::Devices, Shape::List, "`devices` is not a list"},
      {Role::Devices, "", Role::Device, Shape::Map, "an entry of `devices` is not a map"},
      {Role::Device, "evdev", Role::Description, Shape::Map, "a device's `evdev` is not a map"},
      {Role::Device, "events", Role::Entries, Shape::List, "`events` is not a list"},
      {Role::Description, "name", Role::Name, Shape::Scalar, "`name` is not text"},
      {Role::Description, "phys", Role::Port, Shape::Scalar, "`phys` is not text"},
      {Role::Description, "id", Role::Id, Shape::List, kBadLibinputId},
      {Role::Id, "", Role::Number, Shape::Scalar, kBadLibinputId},
      {Role::Description, "codes", Role::CodesByType, Shape::Map, "`codes` is not a map"},
      {Role::Description, "absinfo", Role::Axes, Shape::Map, "`absinfo` is not a map"},
      {Role::Description, "properties", Role::Properties, Shape::List, "`properties` is not a list"},
      {Role::CodesByType, "", Role::Codes, Shape::List, "the codes of a type are not a list"},
      {Role::Codes, "", Role::Code, Shape::Scalar, "a code is not a number"},
      {Role::Axes, "", Role::Axis, Shape::List, kBadLibinputAxis},
      {Role::Axis, "", Role::Number, Shape::Scalar, kBadLibinputAxis},
      {Role::Properties, "", Role::Property, Shape::Scalar, "a property is not a number"},
  });

  if (_levels.empty()) return shape == Shape::Map ? Role::Root : Role::Ignored;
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
    throw PassedLimit("the YAML is nested deeper than the limit of " + std::to_string(kMaxYamlDepth));
  }
  const Role role = enterNode(isMap ? Shape::Map : Shape::List);
  if (role == Role::Device) _devices.beginDevice();
  if (role == Role::Row || role == Role::Axis || role == Role::Id) _numbers.clear();
  _levels.push_back({role, isMap, std::nullopt});
}

void LibinputDocument::endCollection(std::size_t line) {
  const Role role = _levels.back().role;
  if (role == Role::Row) _devices.addRow(_numbers, line);
  if (role == Role::Axis) _devices.setAxis(keyAsNumber(kAxis), _numbers);
  if (role == Role::Id) _devices.setId(_numbers);
  if (role == Role::Description && !_isBrokenOff) _devices.endDescription();
  _levels.pop_back();
  leaveNode();
}

void LibinputDocument::addScalar(const std::string& text) {
  if (!_levels.empty() && _levels.back().isMap && !_levels.back().key) {
    _levels.back().key = text;
    return;
  }
  const Role role = enterNode(Shape::Scalar);
  if (role == Role::Number && _numbers.size() < kMostNumbers) _numbers.push_back(text);
  if (role == Role::DeviceCount) _devices.announceCount(text);
  if (role == Role::Name) _devices.described().name = text;
  if (role == Role::Port) _devices.described().identity.port = text;
  if (role == Role::Code) _devices.addCode(keyAsNumber(kEventType), text);
  if (role == Role::Property) _devices.described().declareProperty(parseNumber(text, kProperty));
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

}  // namespace inputbus::recording
