#include "bus/journal/reader.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "bus/json/event_names.h"
#include "bus/json/json_writer.h"
#include "inputbus/core/events/event_touch.h"

namespace inputbus::journal {
namespace {

using Json = nlohmann::json;

[[noreturn]] void fail(const std::string& cause) { throw std::invalid_argument(cause); }

[[noreturn]] void failMember(const char* name, const std::string& expected) {
  fail('"' + std::string(name) + "\" must be " + expected);
}

// The members of one object. A getter with a fallback gives it for a member that is absent or null.
class Members {
 public:
  Members(const Json& object, const std::string& what) : _object(object) {
    if (!object.is_object()) fail(what + " must be a JSON object");
  }

  const Json* find(const char* name) const {
    const auto found = _object.find(name);
    return found == _object.end() || found->is_null() ? nullptr : &*found;
  }

  std::string text(const char* name, std::optional<std::string> fallback = {}) const {
    const Json* value = find(name);
    if (value == nullptr && fallback) return std::move(*fallback);
    if (value == nullptr || !value->is_string()) failMember(name, "a string");
    return value->get<std::string>();
  }

  bool flag(const char* name) const {
    const Json* value = find(name);
    if (value != nullptr && !value->is_boolean()) failMember(name, "true or false");
    return value != nullptr && value->get<bool>();
  }

  double number(const char* name, std::optional<double> fallback = {}) const {
    const Json* value = find(name);
    if (value == nullptr && fallback) return *fallback;
    if (value == nullptr || !value->is_number()) failMember(name, "a number");
    return value->get<double>();
  }

  float real(const char* name, std::optional<double> fallback = {}) const {
    return narrow(name, number(name, fallback));
  }

  int integer(const char* name, std::optional<double> fallback = {}) const {
    const double value = number(name, fallback);
    if (value != std::trunc(value) || std::abs(value) > std::numeric_limits<int>::max()) {
      failMember(name, "a whole number of at most 32 bits");
    }
    return static_cast<int>(value);
  }

  // Empty if it is absent.
  const Json& array(const char* name) const {
    static const Json kEmpty = Json::array();
    const Json* value = find(name);
    if (value != nullptr && !value->is_array()) failMember(name, "an array");
    return value != nullptr ? *value : kEmpty;
  }

  Vec2 pair(const char* name, Vec2 fallback) const {
    if (find(name) == nullptr) return fallback;
    const Json& both = array(name);
    if (both.size() != 2 || !both[0].is_number() || !both[1].is_number()) failMember(name, "two numbers");
    return {narrow(name, both[0].get<double>()), narrow(name, both[1].get<double>())};
  }

  // The place in `words` of the member's value.
  std::size_t choice(const char* name, std::span<const std::string_view> words) const {
    const auto found = std::ranges::find(words, text(name));
    if (found != words.end()) return found - words.begin();
    std::string list;
    for (const std::string_view word : words) list.append(list.empty() ? "one of " : ", ").append(word);
    failMember(name, list);
  }

 private:
  static float narrow(const char* name, double value) {
    // The shortest form of the largest float lies just above it.
    constexpr double kLargest = std::numeric_limits<float>::max();
    if (std::abs(value) > kLargest * (1 + 1e-7)) failMember(name, "within the range of a 32-bit float");
    return static_cast<float>(std::clamp(value, -kLargest, kLargest));
  }

  const Json& _object;
};

template <class... Words>
constexpr auto words(Words... each) {
  return std::array<std::string_view, sizeof...(Words)>{each...};
}

Screen readScreen(const Members& line) {
  const Screen usual;
  const Vec2 frame = line.pair("frame", {usual.frame.width, usual.frame.height});
  const Vec2 scale = line.pair("scale", usual.scale);
  if (frame.x <= 0 || frame.y <= 0) failMember("frame", "above 0");
  if (scale.x <= 0 || scale.y <= 0) failMember("scale", "above 0");
  return {{frame.x, frame.y}, scale, line.pair("offset", usual.offset)};
}

Header readHeader(const Members& line) {
  if (line.text("format", "") != kFormatName) {
    fail("this is JSON but no journal, whose first line has \"format\":\"" + std::string(kFormatName) +
         "\"; --record writes one");
  }
  const int version = line.integer("version");
  if (version < 1) failMember("version", "1 or more");
  if (version > kVersion) {
    fail("the journal has format version " + std::to_string(version) + ", and this inputbus reads up to " +
         std::to_string(kVersion) + "; use a newer one");
  }
  const std::string layout = line.text("layout", Header().layout);
  // XKB takes a layout for a path, and a journal must not choose files to open.
  if (layout.find_first_of("./%") != std::string::npos) failMember("layout", "an XKB name, such as de");
  return {readScreen(line), layout};
}

void readRoute(const Json& entries, int level, FlatRoute& route) {
  for (const Json& each : entries) {
    const Members members(each, "each entry of a route");
    RouteEntry entry{.level = level};
    const bool isTurn = entry.isTurn();
    entry.name = members.text(isTurn ? "listener" : "event");
    if (members.find("touch") != nullptr) entry.touchId = members.integer("touch");
    entry.outcome = {members.flag("claimed"), members.flag("swallowed"), members.flag("stopped"),
                     members.flag("threw")};
    route.push_back(std::move(entry));
    readRoute(members.array(isTurn ? "nested" : "route"), level + 1, route);
  }
}

// One that a later version has added is taken for the most general.
CancelReason readReason(const Members& line) {
  if (line.find("reason") == nullptr) return CancelReason::None;
  const std::string name = line.text("reason");
  for (auto code = static_cast<int>(CancelReason::Missed); code >= 0; --code) {
    if (toString(static_cast<CancelReason>(code)) == name) return static_cast<CancelReason>(code);
  }
  return CancelReason::DeviceLost;
}

void readTouch(const Members& line, EventRecord& event) {
  TouchChange change{static_cast<TouchChange::Phase>(line.choice("phase", kTouchPhaseNames))};
  const Json& touches = line.array("touches");
  if (touches.empty() || touches.size() > EventTouch::MAX_TOUCHES) failMember("touches", "1 to 64 touches");
  for (const Json& each : touches) {
    const Members touch(each, "each touch");
    const int id = touch.integer("id");
    if (std::ranges::count(change.touches, id, &RawTouch::id) != 0)
      failMember("id", "different in each touch");
    change.touches.push_back({id, touch.real("x"), touch.real("y"), touch.real("force", 0)});
  }
  if (change.phase != TouchChange::Phase::Cancelled) {
    event.reason = CancelReason::None;
  } else if (event.reason == CancelReason::None) {
    event.reason = CancelReason::DeviceLost;
  }
  event.what = std::move(change);
}

void readKey(const Members& line, EventRecord& event) {
  const std::size_t phase = line.choice("phase", words("pressed", "repeated", "released"));
  if (line.flag("masked")) {
    event.what = MaskedKey{phase == 0};
    return;
  }
  const std::optional<KeyCode> key = parseKeyCode(line.text("key"));
  if (!key) failMember("key", "a key's name, such as KEY_ENTER");
  event.what = ButtonChange{RawKey{*key, phase != 2, line.integer("scan_code", 0)}, phase != 2, phase == 1};
}

void readMouse(const Members& line, EventRecord& event) {
  const std::size_t phase = line.choice("phase", words("down", "up", "move", "scroll"));
  event.cursor = {line.real("x"), line.real("y")};
  if (phase < 2) {
    const auto button = static_cast<EventMouse::MouseButton>(line.choice("button", kMouseButtonNames));
    event.what = ButtonChange{RawMouseButton{button, phase == 0}, phase == 0};
  } else if (phase == 2) {
    event.what = MouseMove{{line.real("dx", 0), line.real("dy", 0)}};
  } else {
    event.what = RawInput(RawScroll{line.real("scroll_x", 0), line.real("scroll_y", 0)});
  }
}

void readController(const Members& line, EventRecord& event) {
  const std::size_t phase =
      line.choice("phase", words("down", "repeat", "up", "axis", "connected", "disconnected"));
  if (phase < 3) {
    event.what = ButtonChange{RawControllerButton{line.integer("code"), phase != 2}, phase != 2, phase == 1};
  } else if (phase == 3) {
    event.what = RawInput(RawControllerAxis{line.integer("code"), line.real("value")});
  } else {
    event.what = Connection{.isConnected = phase == 4, .isOfController = true};
  }
}

Connection readDevice(const Members& line) {
  Connection connection{.isConnected = line.choice("phase", words("connected", "disconnected")) == 0};
  for (const Json& name : line.array("kinds")) {
    if (!name.is_string()) failMember("kinds", "an array of strings");
    if (const auto kind = parseDeviceKind(name.get<std::string>())) connection.kinds.push_back(*kind);
  }
  return connection;
}

Record readBody(Json& json) {
  const Members line(json, "a journal's line");
  const std::string type = line.text("type");
  if (type == "screen") return readScreen(line);
  if (type == "gap") return Gap{line.text("reason", "") == "paused"};

  EventRecord event{.title = type, .reason = readReason(line)};
  if (type == "touch") {
    readTouch(line, event);
  } else if (type == "key") {
    readKey(line, event);
  } else if (type == "mouse") {
    readMouse(line, event);
  } else if (type == "controller") {
    readController(line, event);
  } else if (type == "device") {
    event.what = readDevice(line);
  } else if (type == "acceleration") {
    event.what = RawInput(RawAcceleration{line.number("x"), line.number("y"), line.number("z")});
  } else if (type == "custom") {
    const auto data = json.find("data");
    event.what =
        Custom{line.text("name"), data == json.end() ? nullptr : std::make_shared<Json>(std::move(*data)),
               line.flag("opaque")};
  } else {
    return UnknownLine{};
  }
  if (type != "acceleration") event.title += ' ' + line.text(type == "custom" ? "name" : "phase");

  if (line.find("time") != nullptr) {
    constexpr double kLongest = 1e9;  // Thirty years: far below where a Timestamp overflows.
    event.time.emplace(std::llround(std::clamp(line.number("time"), -kLongest, kLongest) * 1e6));
  }
  event.deviceId = line.integer("device_id", 0);
  event.deviceName = line.text("device", "journal");
  if (line.find("route") != nullptr) readRoute(line.array("route"), 0, event.route.emplace());
  return event;
}

}  // namespace

std::string asWritten(std::string name) {
  if (std::ranges::all_of(name, [](unsigned char byte) { return byte < 0x80; })) return name;
  std::string text;
  JsonWriter(text).string(name);
  return Json::parse(text).get<std::string>();
}

Reader::Reader(RecordingInput& input) : _input(input) { input.setMaxLineLength(kMaxLineLength); }

std::optional<Record> Reader::next() {
  if (!_input.peekLine()) {
    _isCut = _isCut || !_hasHeader;
    return std::nullopt;
  }
  const std::string_view text = _input.readLine().value_or("");
  try {
    if (isNestedTooDeeply(text)) {
      fail("the line is nested deeper than the limit of " + std::to_string(kMaxNesting) + " levels");
    }
    Json json = Json::parse(text, nullptr, /*allow_exceptions=*/false);
    if (json.is_discarded()) {
      if (!_input.isLineUnfinished() || !text.starts_with('{')) {
        if (_input.getStopToken().stop_requested()) return std::nullopt;
        fail("the line is not valid JSON; a journal has one whole object on each line");
      }
      _isCut = true;
      return std::nullopt;
    }
    if (!std::exchange(_hasHeader, true) || (json.contains("format") && !json.contains("type"))) {
      return readHeader(Members(json, "a journal's first line"));
    }
    return readBody(json);
  } catch (const std::invalid_argument& error) {
    throw RecordingError(_input.getName(), _input.getLineNumber(), error.what());
  }
}

}  // namespace inputbus::journal
