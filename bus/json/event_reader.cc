#include "bus/json/event_reader.h"

#include <algorithm>
#include <span>
#include <stdexcept>

#include "bus/json/event_names.h"
#include "bus/json/json_fields.h"
#include "inputbus/core/events/controller.h"

namespace inputbus {
namespace {

using Words = std::span<const std::string_view>;

constexpr int kCodeCount = 4096;  // A lane takes no higher code.

std::size_t indexOf(Words words, std::string_view word, std::string_view member) {
  const auto found = std::ranges::find(words, word);
  if (found != words.end()) return found - words.begin();
  std::string expectation = "must be one of";
  for (const std::string_view choice : words) (expectation += choice == words.front() ? " " : ", ") += choice;
  refuseMember(member, expectation);
}

std::size_t readChoice(const JsonFields& fields, std::string_view member, Words words) {
  return indexOf(words, fields.get(member, asText), member);
}

std::string_view readPhase(const JsonFields& fields, std::initializer_list<std::string_view> phases) {
  return std::data(phases)[readChoice(fields, "phase", phases)];
}

int asCode(JsonElement value, std::string_view name) {
  const int code = asInteger(value, name);
  if (code < 0 || code >= kCodeCount) refuseMember(name, "must be from 0 to 4095");
  return code;
}

float asFloat(JsonElement value, std::string_view name) {
  return static_cast<float>(asQuantity(value, name));
}

std::optional<Vec2> readPosition(const JsonFields& fields, bool isRequired) {
  if (!isRequired && !fields.find("x") && !fields.find("y")) return std::nullopt;
  return Vec2{fields.get("x", asFloat), fields.get("y", asFloat)};
}

TouchValue readTouch(const JsonFields& fields) {
  TouchValue touch{static_cast<EventTouch::EventCode>(readChoice(fields, "phase", kTouchPhaseNames))};
  const bool needsPosition = touch.phase <= EventTouch::EventCode::MOVED;
  for (const JsonElement item : fields.get("touches", asList)) {
    if (touch.fingers.size() == kMostSenderFingers) refuseMember("touches", "may hold at most 256 fingers");
    const JsonFields finger(item, "touches[]");
    const int id = finger.find("id", asInteger).value_or(0);
    if (std::ranges::count(touch.fingers, id, &TouchValue::Finger::id) != 0) {
      refuseMember("touches", "holds the same id twice");
    }
    std::optional<float> force = finger.find("force", asFloat);
    if (force) force = std::clamp(*force, 0.0F, 1.0F);
    touch.fingers.push_back({id, readPosition(finger, needsPosition), force});
  }
  if (touch.fingers.empty()) refuseMember("touches", "must hold at least one finger");
  return touch;
}

RawKey readKey(const JsonFields& fields) {
  RawKey key{.pressed = readPhase(fields, {"pressed", "repeated", "released"}) != "released",
             .scanCode = fields.find("scan_code", asCode).value_or(0)};
  if (key.scanCode != 0 && !fields.find("key")) return key;
  const std::optional<KeyCode> code = findKey(fields.get("key", asText));
  if (!code) refuseMember("key", "must be a key's name, such as KEY_A or KEY_ENTER");
  key.key = *code;
  return key;
}

MouseValue readMouse(const JsonFields& fields) {
  const std::string_view phase = readPhase(fields, {"down", "up", "move", "scroll"});
  const auto amount = [&fields](std::string_view name) { return fields.find(name, asFloat).value_or(0); };
  const bool needsPosition = phase == "move" && !fields.find("dx") && !fields.find("dy");
  MouseValue mouse{readPosition(fields, needsPosition)};
  if (phase == "scroll") {
    mouse.action = RawScroll{amount("scroll_x"), amount("scroll_y")};
  } else if (phase != "move") {
    const std::size_t button = fields.find("button") ? readChoice(fields, "button", kMouseButtonNames) : 0;
    mouse.action = RawMouseButton{static_cast<EventMouse::MouseButton>(button), phase == "down"};
  } else if (!mouse.position) {
    mouse.action = RawMouseMove{amount("dx"), amount("dy")};
  }
  return mouse;
}

int readControllerCode(const JsonFields& fields) {
  if (const std::optional<int> code = fields.find("code", asCode)) return *code;
  const std::string_view name = fields.get("key", asText);
  for (int code = Controller::JOYSTICK_LEFT_X; code < Controller::KEY_MAX; ++code) {
    if (controllerKeyName(code) == name) return code;
  }
  refuseMember("key", "must be a controller key's name, such as BUTTON_A");
}

EventValue readController(const JsonFields& fields) {
  const std::string_view phase =
      readPhase(fields, {"down", "repeat", "up", "axis", "connected", "disconnected"});
  if (phase.ends_with("connected")) return DerivedValue{};
  const int code = readControllerCode(fields);
  if (phase == "axis") return RawControllerAxis{code, std::clamp(fields.get("value", asFloat), -1.0F, 1.0F)};
  return RawControllerButton{code, phase != "up"};
}

CustomValue readCustom(const JsonFields& fields) {
  CustomValue custom{std::string(fields.get("name", asText))};
  if (const std::optional<JsonElement> data = fields.findEvenIfNull("data"))
    custom.data.emplace(toTree(*data));
  return custom;
}

}  // namespace

EventValue readEvent(const simdjson::dom::element& event) {
  const JsonFields fields(event, "event");
  const auto axis = [&fields](std::string_view name) { return fields.find(name, asQuantity).value_or(0); };
  switch (parseEventType(fields.get("type", asText), "type")) {
    case Event::Type::TOUCH:
      return readTouch(fields);
    case Event::Type::KEYBOARD:
      return readKey(fields);
    case Event::Type::MOUSE:
      return readMouse(fields);
    case Event::Type::GAME_CONTROLLER:
      return readController(fields);
    case Event::Type::ACCELERATION:
      return RawAcceleration{axis("x"), axis("y"), axis("z")};
    case Event::Type::CUSTOM:
      return readCustom(fields);
    default:
      return DerivedValue{};
  }
}

std::optional<KeyCode> findKey(std::string_view name) {
  if (const std::optional<KeyCode> key = parseKeyCode(name)) return key;
  std::string upper(name);
  for (char& letter : upper) letter = letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter;
  return parseKeyCode(upper.starts_with("KEY_") ? upper : "KEY_" + upper);
}

Event::Type parseEventType(std::string_view name, std::string_view member) {
  return static_cast<Event::Type>(indexOf(kEventTypeNames, name, member));
}

}  // namespace inputbus
