#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "inputbus/core/events/controller.h"
#include "inputbus/core/events/event_keyboard.h"

// The words for buttons and modifiers, in JSON and in readable lines. Kinds and phases are named in kinds.h.
namespace inputbus {

// By EventMouse::MouseButton, from BUTTON_LEFT.
inline constexpr auto kMouseButtonNames = std::to_array<std::string_view>(
    {"left", "right", "middle", "button4", "button5", "button6", "button7", "button8"});

// By Controller::Key, from JOYSTICK_LEFT_X.
// clang-format off
inline constexpr auto kControllerKeyNames = std::to_array<std::string_view>({
    "JOYSTICK_LEFT_X", "JOYSTICK_LEFT_Y", "JOYSTICK_RIGHT_X", "JOYSTICK_RIGHT_Y", "BUTTON_A", "BUTTON_B",
    "BUTTON_C", "BUTTON_X", "BUTTON_Y", "BUTTON_Z", "BUTTON_DPAD_UP", "BUTTON_DPAD_DOWN", "BUTTON_DPAD_LEFT",
    "BUTTON_DPAD_RIGHT", "BUTTON_DPAD_CENTER", "BUTTON_LEFT_SHOULDER", "BUTTON_RIGHT_SHOULDER",
    "AXIS_LEFT_TRIGGER", "AXIS_RIGHT_TRIGGER", "BUTTON_LEFT_THUMBSTICK", "BUTTON_RIGHT_THUMBSTICK",
    "BUTTON_START", "BUTTON_SELECT", "BUTTON_PAUSE"});
// clang-format on
static_assert(kControllerKeyNames.size() == Controller::KEY_MAX - Controller::JOYSTICK_LEFT_X);

// By Linux's code.
// clang-format off
inline constexpr auto kSwitchNames = std::to_array<std::string_view>({
    "SW_LID", "SW_TABLET_MODE", "SW_HEADPHONE_INSERT", "SW_RFKILL_ALL", "SW_MICROPHONE_INSERT", "SW_DOCK",
    "SW_LINEOUT_INSERT", "SW_JACK_PHYSICAL_INSERT", "SW_VIDEOOUT_INSERT", "SW_CAMERA_LENS_COVER",
    "SW_KEYPAD_SLIDE", "SW_FRONT_PROXIMITY", "SW_ROTATE_LOCK", "SW_LINEIN_INSERT", "SW_MUTE_DEVICE",
    "SW_PEN_INSERTED", "SW_MACHINE_COVER"});
// clang-format on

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

// The enumerator's name, such as "BUTTON_A"; empty if Controller::Key has none for the code.
constexpr std::string_view controllerKeyName(int code) {
  return nameOf(kControllerKeyNames, std::int64_t{code} - Controller::JOYSTICK_LEFT_X);
}

}  // namespace inputbus
