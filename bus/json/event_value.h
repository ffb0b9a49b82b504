#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "inputbus/core/events/event_touch.h"
#include "inputbus/input/raw_input.h"

// An event as read from its JSON form. Plain values; positions are in view units.
namespace inputbus {

struct TouchValue {
  struct Finger {
    int id = 0;                    // The sender's own.
    std::optional<Vec2> position;  // Always there as it begins. Otherwise, absent means unchanged.
    std::optional<float> force;
  };

  EventTouch::EventCode phase = EventTouch::EventCode::BEGAN;
  std::vector<Finger> fingers;
};

// The cursor goes to `position`, if there is one, and then `action` happens.
struct MouseValue {
  std::optional<Vec2> position;
  std::variant<std::monostate, RawMouseMove, RawMouseButton, RawScroll> action;
};

struct CustomValue {
  std::string name;
  std::optional<nlohmann::json> data;
};

// Focus, and a device's or controller's coming and going. The library raises these, and nobody can post them.
struct DerivedValue {};

using EventValue = std::variant<DerivedValue, TouchValue, RawKey, MouseValue, RawControllerButton,
                                RawControllerAxis, RawAcceleration, CustomValue>;

}  // namespace inputbus
