#pragma once

#include <optional>
#include <string>
#include <vector>

#include "input/recording/libinput_devices.h"

namespace inputbus::recording {

// Picks the devices and their events out of a walk through the YAML of `libinput record`, without building a
// tree. Unknown keys are ignored. Each step throws BadLine for what is out of place.
class LibinputDocument {
 public:
  explicit LibinputDocument(LibinputDevices& devices) : _devices(devices) {}

  void beginCollection(bool isMap);
  void endCollection(std::size_t line);
  void addScalar(const std::string& text);
  void addNull();

  // The YAML stops early, so a description that is still open goes on in other lines.
  void breakOff() { _isBrokenOff = true; }

 private:
  // What a node stands for, by its place in the document.
  enum class Role {
    Ignored,
    Root,
    DeviceCount,
    Devices,
    Device,
    Description,
    Name,
    Port,
    Id,
    CodesByType,
    Codes,
    Code,
    Axes,
    Axis,
    Properties,
    Property,
    Entries,
    Entry,
    Rows,
    Row,
    Number,
  };
  enum class Shape { Map, List, Scalar };
  struct Rule;

  struct Level {
    Role role;
    bool isMap;
    std::optional<std::string> key;  // Of a map whose next node is that key's value.
  };

  Role enterNode(Shape shape);
  void leaveNode();
  int keyAsNumber(const Quantity& quantity) const;

  LibinputDevices& _devices;
  std::vector<Level> _levels;
  std::vector<std::string> _numbers;  // Of the row, the axis or the ID that is open.
  bool _isBrokenOff = false;
};

}  // namespace inputbus::recording
