#include "bus/cli/report/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "bus/json/event_names.h"
#include "bus/json/json_writer.h"
#include "inputbus/core/events/event_mouse.h"
#include "inputbus/core/events/event_touch.h"

namespace inputbus::cli {
namespace {

constexpr double kStepsPerDetent = 120;

// A wheel's whole steps came through a float, as 120ths; this takes that rounding out again. A touchpad's
// scroll is no whole number of steps, and stays as it is.
double toSteps(float detents) {
  const double steps = detents * kStepsPerDetent;
  const double whole = std::round(steps);
  return std::abs(steps - whole) <= std::abs(whole) * std::numeric_limits<float>::epsilon() ? whole : steps;
}

// With no exponent, so that a reader of JSON takes a whole number for an integer.
std::string decimal(double value) {
  return value == std::trunc(value) ? fmt::format("{:.0f}", value + 0.0) : fmt::to_string(value);
}

}  // namespace

void Summary::add(const Event& event) {
  const std::string_view phase = phaseName(event);
  switch (event.getType()) {
    case Event::Type::TOUCH:
      addTouch(static_cast<const EventTouch&>(event));
      break;
    case Event::Type::KEYBOARD:
      ++(phase == "pressed" ? _keyPressed : phase == "repeated" ? _keyRepeated : _keyReleased);
      break;
    case Event::Type::MOUSE:
      addMouse(static_cast<const EventMouse&>(event));
      break;
    case Event::Type::GAME_CONTROLLER:
      if (phase == "down") ++_controllerDown;
      if (phase == "up") ++_controllerUp;
      if (phase == "axis") ++_controllerAxis;
      break;
    case Event::Type::ACCELERATION:
      ++_acceleration;
      break;
    case Event::Type::CUSTOM:
      ++_custom;
      break;
    case Event::Type::FOCUS:
    case Event::Type::DEVICE:
      break;
  }
}

void Summary::addTouch(const EventTouch& event) {
  const std::int64_t fingers = std::ssize(event.getTouches());
  if (event.getEventCode() == EventTouch::EventCode::BEGAN) _touchBegan += fingers;
  if (event.getEventCode() == EventTouch::EventCode::ENDED) _touchEnded += fingers;
  if (event.getEventCode() == EventTouch::EventCode::CANCELLED) _touchCancelled += fingers;
  _maxTouches = std::max(_maxTouches, _touchBegan - _touchEnded - _touchCancelled);
}

void Summary::addMouse(const EventMouse& event) {
  if (event.getMouseEventType() == EventMouse::MouseEventType::MOUSE_DOWN) ++_mouseDown;
  if (event.getMouseEventType() == EventMouse::MouseEventType::MOUSE_UP) ++_mouseUp;
  _mouseDx += event.getDeviceDelta().x;
  _mouseDy += event.getDeviceDelta().y;
  _wheelSteps -= toSteps(event.getScrollY());  // The device's sign is the opposite of cocos2d-x's.
  _hwheelSteps += toSteps(event.getScrollX());
}

std::vector<std::pair<std::string_view, std::string>> Summary::rows() const {
  using std::to_string;
  return {
      {"touch_began", to_string(_touchBegan)},
      {"touch_ended", to_string(_touchEnded)},
      {"touch_cancelled", to_string(_touchCancelled)},
      {"max_touches", to_string(_maxTouches)},
      {"key_pressed", to_string(_keyPressed)},
      {"key_repeated", to_string(_keyRepeated)},
      {"key_released", to_string(_keyReleased)},
      {"mouse_down", to_string(_mouseDown)},
      {"mouse_up", to_string(_mouseUp)},
      {"mouse_dx", decimal(_mouseDx)},
      {"mouse_dy", decimal(_mouseDy)},
      {"wheel", decimal(_wheelSteps / kStepsPerDetent)},
      {"hwheel", decimal(_hwheelSteps / kStepsPerDetent)},
      {"controller_down", to_string(_controllerDown)},
      {"controller_up", to_string(_controllerUp)},
      {"controller_axis", to_string(_controllerAxis)},
      {"acceleration", to_string(_acceleration)},
      {"custom", to_string(_custom)},
  };
}

std::string Summary::toJson() const {
  std::string text;
  JsonWriter json(text);
  json.beginObject();
  for (const auto& [name, value] : rows()) json.key(name).raw(value);
  json.endObject();
  return text;
}

std::string Summary::toTable() const {
  std::string text;
  for (const auto& [name, value] : rows()) text += fmt::format("{:16} {:>8}\n", name, value);
  text.pop_back();
  return text;
}

}  // namespace inputbus::cli
