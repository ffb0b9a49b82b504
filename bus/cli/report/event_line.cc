#include "bus/cli/report/event_line.h"

#include <fmt/format.h>

#include "bus/cli/terminal/messages.h"
#include "bus/json/event_json.h"
#include "bus/json/event_names.h"
#include "inputbus/core/events/event_acceleration.h"
#include "inputbus/core/events/event_controller.h"
#include "inputbus/core/events/event_custom.h"
#include "inputbus/core/events/event_keyboard.h"
#include "inputbus/core/events/event_mouse.h"
#include "inputbus/core/events/event_touch.h"

namespace inputbus::cli {
namespace {

// Adds a space and the formatted text.
template <class... Values>
void add(std::string& line, fmt::format_string<Values...> format, Values&&... values) {
  line += ' ';
  fmt::format_to(std::back_inserter(line), format, std::forward<Values>(values)...);
}

// Adding zero turns -0 into 0.
void addPair(std::string& line, std::string_view label, Vec2 pair) {
  add(line, "{} {:.4g},{:.4g}", label, pair.x + 0.0F, pair.y + 0.0F);
}

void addLocation(std::string& line, const PointerPath& path) {
  add(line, "at {:.1f},{:.1f}", path.getLocationInView().x, path.getLocationInView().y);
}

void addTouches(std::string& line, const EventTouch& event) {
  for (const Touch* touch : event.getTouches()) {
    if (touch != event.getTouches().front()) line += ';';
    add(line, "#{}", touch->getID());
    addLocation(line, *touch);
    if (touch->getMaxForce() > 0) add(line, "force {:.2f}", touch->getCurrentForce() / touch->getMaxForce());
  }
}

void addKey(std::string& line, const EventKeyboard& event) {
  for (const auto& [name, flag] : kModifierNames) {
    if (event.getModifiers().*flag) add(line, "+{}", name);
  }
  if (!event.getText().empty()) add(line, "{:?}", event.getText());
}

void addMouse(std::string& line, const EventMouse& event) {
  addLocation(line, event);
  if (event.getDeviceDelta() != Vec2::ZERO) addPair(line, "by", event.getDeviceDelta());
  if (event.getMouseEventType() == EventMouse::MouseEventType::MOUSE_SCROLL) {
    addPair(line, "by", {event.getScrollX(), event.getScrollY()});
  }
}

void addController(std::string& line, const EventController& event) {
  if (event.getControllerEventType() == EventController::ControllerEventType::AXIS_STATUS_CHANGED) {
    add(line, "{:.3f}", event.getKeyStatus().value);
  }
}

void addAcceleration(std::string& line, const Acceleration& value) {
  add(line, "{:.3f},{:.3f},{:.3f} g", value.x, value.y, value.z);
}

void addCustom(std::string& line, const EventCustom& event) {
  add(line, "{}", printable(event.getEventName()));
  std::string data;
  if (JsonWriter json(data); writePayload(json, event)) add(line, "{}", data);
}

void addDetails(std::string& line, const Event& event) {
  switch (event.getType()) {
    case Event::Type::TOUCH:
      return addTouches(line, static_cast<const EventTouch&>(event));
    case Event::Type::KEYBOARD:
      return addKey(line, static_cast<const EventKeyboard&>(event));
    case Event::Type::MOUSE:
      return addMouse(line, static_cast<const EventMouse&>(event));
    case Event::Type::GAME_CONTROLLER:
      return addController(line, static_cast<const EventController&>(event));
    case Event::Type::ACCELERATION:
      return addAcceleration(line, static_cast<const EventAcceleration&>(event).getAcceleration());
    case Event::Type::CUSTOM:
      return addCustom(line, static_cast<const EventCustom&>(event));
    case Event::Type::DEVICE:
      if (event.getDevice() != nullptr) add(line, "{}", joinKinds(event.getDevice()->kinds));
      return;
    case Event::Type::FOCUS:
      return;
  }
}

std::string keyName(const EventKeyboard& event) {
  if (event.getKeyCode() == KeyCode::Unknown) return fmt::format("scan code {}", event.getScanCode());
  return std::string(toString(event.getKeyCode()));
}

std::string controllerControlName(const EventController& event) {
  if (event.getControllerEventType() == EventController::ControllerEventType::CONNECTION) return {};
  const std::string_view name = controllerKeyName(event.getKeyCode());
  return name.empty() ? fmt::format("code {}", event.getKeyCode()) : std::string(name);
}

}  // namespace

std::string eventLine(const Event& event, Timestamp origin) {
  const std::string what = fmt::format("{} {}", nameOf(kEventTypeNames, event.getType()), phaseName(event));
  std::string line = fmt::format("{:8.3f}  {:16}", secondsSince(origin, event.getTimestamp()), what);
  if (const std::string control = controlName(event); !control.empty()) add(line, "{}", control);
  addDetails(line, event);
  if (event.isSynthetic()) add(line, "({})", toString(event.getCancelReason()));
  if (event.getDevice() != nullptr) add(line, " [{}]", printable(event.getDeviceName()));
  return line;
}

std::string controlName(const Event& event) {
  switch (event.getType()) {
    case Event::Type::KEYBOARD:
      return keyName(static_cast<const EventKeyboard&>(event));
    case Event::Type::MOUSE:
      return std::string(nameOf(kMouseButtonNames, static_cast<const EventMouse&>(event).getMouseButton()));
    case Event::Type::GAME_CONTROLLER:
      return controllerControlName(static_cast<const EventController&>(event));
    default:
      return {};
  }
}

std::string joinKinds(std::span<const DeviceKind> kinds) {
  std::string text;
  for (const DeviceKind kind : kinds) text.append(text.empty() ? "" : ", ").append(toString(kind));
  return text;
}

}  // namespace inputbus::cli
