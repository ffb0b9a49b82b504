#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "bus/journal/format.h"
#include "bus/json/event_value.h"
#include "inputbus/core/inspect/route.h"

// A journal's lines, as checked values. Positions are in view.
namespace inputbus::journal {

struct Header {
  Screen screen;
  std::string layout = "us";
};

// Events are missing here.
struct Gap {
  bool isPause = false;
};

// A line of a kind that a later version has added.
struct UnknownLine {};

struct MaskedKey {
  bool isPress = false;
  std::optional<std::chrono::microseconds> time;
};

struct EventRecord {
  std::size_t line = 0;
  Event::Type type{};
  std::string_view phase;
  std::string name;  // As detail::nameOf gives it.
  EventValue value;
  bool isOpaque = false;          // It had a payload, which is not in the journal.
  std::vector<DeviceKind> kinds;  // Of a device that comes or goes.
  CancelReason reason = CancelReason::None;
  std::optional<std::chrono::microseconds> time;
  int deviceId = 0;
  std::string deviceName;
  std::optional<Route> route;

  // The coming or going of a device or a controller.
  bool isConnection() const { return std::holds_alternative<DerivedValue>(value); }
};

using Record = std::variant<Header, Screen, Gap, UnknownLine, MaskedKey, EventRecord>;

}  // namespace inputbus::journal
