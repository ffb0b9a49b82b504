#pragma once

#include <array>
#include <string_view>

#include "inputbus/core/events/event.h"
#include "inputbus/core/events/event_keyboard.h"

// The words that stand for events and their parts, in JSON and in readable lines.
namespace inputbus {

// By Event::Type.
inline constexpr auto kEventTypeNames = std::to_array<std::string_view>(
    {"touch", "key", "acceleration", "mouse", "focus", "controller", "custom", "device"});

// By EventTouch::EventCode.
inline constexpr auto kTouchPhaseNames =
    std::to_array<std::string_view>({"began", "moved", "ended", "cancelled"});

// By EventMouse::MouseEventType.
inline constexpr auto kMousePhaseNames =
    std::to_array<std::string_view>({"none", "down", "up", "move", "scroll"});

// By EventMouse::MouseButton, from BUTTON_LEFT.
inline constexpr auto kMouseButtonNames = std::to_array<std::string_view>(
    {"left", "right", "middle", "button4", "button5", "button6", "button7", "button8"});

struct ModifierName {
  std::string_view name;
  bool KeyModifiers::*flag;
};

inline constexpr auto kModifierNames = std::to_array<ModifierName>({
    {"shift", &KeyModifiers::shift},
    {"ctrl", &KeyModifiers::ctrl},
    {"alt", &KeyModifiers::alt},
    {"super", &KeyModifiers::super},
    {"caps_lock", &KeyModifiers::capsLock},
    {"num_lock", &KeyModifiers::numLock},
});

// The name of an enumerator in one of the tables above; empty if it has none.
template <std::size_t Size, class Enum>
constexpr std::string_view nameOf(const std::array<std::string_view, Size>& names, Enum value) {
  const auto index = static_cast<std::size_t>(value);
  return index < Size ? names[index] : std::string_view();
}

// Such as "began" or "released"; empty for a type that has no phases.
std::string_view phaseName(const Event& event);

// The enumerator's name, such as "BUTTON_A"; empty if Controller::Key has none for the code.
std::string_view controllerKeyName(int code);

}  // namespace inputbus
