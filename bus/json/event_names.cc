#include "bus/json/event_names.h"

#include "inputbus/core/events/event_controller.h"
#include "inputbus/core/events/event_device.h"
#include "inputbus/core/events/event_mouse.h"
#include "inputbus/core/events/event_touch.h"

namespace inputbus {
namespace {

// clang-format off
constexpr auto kControllerKeyNames = std::to_array<std::string_view>({
    "JOYSTICK_LEFT_X", "JOYSTICK_LEFT_Y", "JOYSTICK_RIGHT_X", "JOYSTICK_RIGHT_Y", "BUTTON_A", "BUTTON_B",
    "BUTTON_C", "BUTTON_X", "BUTTON_Y", "BUTTON_Z", "BUTTON_DPAD_UP", "BUTTON_DPAD_DOWN", "BUTTON_DPAD_LEFT",
    "BUTTON_DPAD_RIGHT", "BUTTON_DPAD_CENTER", "BUTTON_LEFT_SHOULDER", "BUTTON_RIGHT_SHOULDER",
    "AXIS_LEFT_TRIGGER", "AXIS_RIGHT_TRIGGER", "BUTTON_LEFT_THUMBSTICK", "BUTTON_RIGHT_THUMBSTICK",
    "BUTTON_START", "BUTTON_SELECT", "BUTTON_PAUSE"});
// clang-format on
static_assert(kControllerKeyNames.size() == Controller::KEY_MAX - Controller::JOYSTICK_LEFT_X);

std::string_view connectionPhase(bool isConnected) { return isConnected ? "connected" : "disconnected"; }

std::string_view keyPhase(const EventKeyboard& event) {
  if (!event.isPressed()) return "released";
  return event.isRepeat() ? "repeated" : "pressed";
}

std::string_view controllerPhase(const EventController& event) {
  using Type = EventController::ControllerEventType;
  if (event.getControllerEventType() == Type::CONNECTION) return connectionPhase(event.isConnected());
  if (event.getControllerEventType() == Type::AXIS_STATUS_CHANGED) return "axis";
  if (!event.getKeyStatus().isPressed) return "up";
  return event.isRepeat() ? "repeat" : "down";
}

}  // namespace

std::string_view phaseName(const Event& event) {
  switch (event.getType()) {
    case Event::Type::TOUCH:
      return nameOf(kTouchPhaseNames, static_cast<const EventTouch&>(event).getEventCode());
    case Event::Type::KEYBOARD:
      return keyPhase(static_cast<const EventKeyboard&>(event));
    case Event::Type::MOUSE:
      return nameOf(kMousePhaseNames, static_cast<const EventMouse&>(event).getMouseEventType());
    case Event::Type::GAME_CONTROLLER:
      return controllerPhase(static_cast<const EventController&>(event));
    case Event::Type::DEVICE:
      return connectionPhase(static_cast<const EventDevice&>(event).isConnected());
    default:
      return {};
  }
}

std::string_view controllerKeyName(int code) {
  return nameOf(kControllerKeyNames, std::int64_t{code} - Controller::JOYSTICK_LEFT_X);
}

}  // namespace inputbus
