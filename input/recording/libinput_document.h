#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "input/recording/capability_listing.h"
#include "input/recording/format.h"

namespace inputbus::recording {

// Picks the devices and their events out of a walk through the YAML of `libinput record`, without building a
// tree. Unknown keys are ignored. Each step throws BadLine for what is out of place.
class LibinputDocument {
 public:
  // Each device has its own list of events, so they must wait to be merged. If `live`, a recording that
  // announces a single device is passed on as it comes.
  LibinputDocument(RecordingHandler& handler, bool live) : _handler(handler), _live(live) {}

  void beginCollection(bool isMap);
  void endCollection();
  void addScalar(const std::string& text);
  void addNull();
  void addComment(std::string_view text) { _comments.readComment(text); }

  // Passes on the waiting events, merged by time.
  void deliver();

  bool hasDevices() const { return !_devices.empty(); }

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

  struct Device {
    evdev::Description description;
    bool isDescribed = false;
    std::optional<std::size_t> number;  // The handler's.
    std::deque<RecordedEvent> events;
  };

  evdev::Description& described() { return _devices.back().description; }
  Role enterNode(Shape shape);
  void leaveNode();
  int keyAsNumber(const Quantity& quantity) const;
  void finishAxis();
  void finishId();
  void finishRow();

  RecordingHandler& _handler;
  bool _live;
  bool _announcesOneDevice = false;
  std::vector<Level> _levels;
  std::vector<std::string> _numbers;  // Of the row or the axis that is open.
  CapabilityListing _comments;
  std::vector<Device> _devices;
};

}  // namespace inputbus::recording
