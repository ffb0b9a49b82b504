#pragma once

#include <chrono>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "bus/journal/format.h"
#include "inputbus/input/raw_input.h"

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

struct TouchChange {
  enum class Phase { Began, Moved, Ended, Cancelled };

  Phase phase = Phase::Began;
  std::vector<RawTouch> touches;
};

// Of a key, a mouse button or a controller's button.
struct ButtonChange {
  RawInput input;
  bool isDown = false;
  bool isRepeat = false;
};

struct MaskedKey {
  bool isPress = false;
};

struct MouseMove {
  Vec2 deviceDelta;
};

struct Connection {
  bool isConnected = false;
  bool isOfController = false;
  std::vector<DeviceKind> kinds;
};

struct Custom {
  std::string name;
  std::shared_ptr<nlohmann::json> data;  // Null if it had none, or an opaque one.
  bool isOpaque = false;
};

struct EventRecord {
  // A RawInput is one that needs no state: a scroll, an axis or an acceleration.
  std::variant<TouchChange, ButtonChange, MaskedKey, MouseMove, RawInput, Connection, Custom> what;
  std::string title;
  std::optional<Vec2> cursor;  // Of a mouse event.
  CancelReason reason = CancelReason::None;
  std::optional<std::chrono::microseconds> time;
  int deviceId = 0;
  std::string deviceName;
  std::optional<FlatRoute> route;
};

using Record = std::variant<Header, Screen, Gap, UnknownLine, EventRecord>;

}  // namespace inputbus::journal
