#include "bus/journal/reader.h"

#include <algorithm>
#include <cmath>

#include "bus/json/event_reader.h"
#include "inputbus/core/events/kinds.h"

namespace inputbus::journal {
namespace {

[[noreturn]] void fail(const std::string& cause) { throw std::invalid_argument(cause); }

Header readHeader(const JsonFields& line) {
  if (line.find("format", asText) != kFormatName) {
    fail("this is JSON but no journal, whose first line has \"format\":\"" + std::string(kFormatName) +
         "\"; --record writes one");
  }
  const int version = line.get("version", asInteger);
  if (version < 1) refuseMember("version", "must be 1 or more");
  if (version > kVersion) {
    fail("the journal has format version " + std::to_string(version) + ", and this inputbus reads up to " +
         std::to_string(kVersion) + "; use a newer one");
  }
  Header header{readScreen(line)};
  if (const auto layout = line.find("layout", asText)) header.layout = *layout;
  // XKB takes a layout for a path, and a journal must not choose files to open.
  if (header.layout.find_first_of("./%") != std::string::npos)
    refuseMember("layout", "must be an XKB name, such as de");
  return header;
}

Route asRoute(JsonElement value, std::string_view name) {
  Route route;
  for (const JsonElement item : asList(value, name)) {
    const JsonFields call(item, "route[]");
    route.steps.push_back({.listener = std::string(call.get("listener", asText)),
                           .touchId = call.find("touch", asInteger),
                           .outcome = {call.isSet("claimed"), call.isSet("swallowed"), call.isSet("stopped"),
                                       call.isSet("threw")}});
    if (!call.find("nested")) continue;
    for (const JsonElement each : call.get("nested", asList)) {
      const JsonFields raised(each, "nested[]");
      Route& inner = route.nested.emplace_back(raised.find("route", asRoute).value_or(Route()));
      inner.event = raised.get("event", asText);
      inner.parentStep = route.steps.size() - 1;
    }
  }
  return route;
}

// One that a later version has added is taken for the most general.
CancelReason asReason(JsonElement value, std::string_view name) {
  for (auto code = static_cast<int>(CancelReason::Missed); code >= 0; --code) {
    if (toString(static_cast<CancelReason>(code)) == asText(value, name))
      return static_cast<CancelReason>(code);
  }
  return CancelReason::DeviceLost;
}

std::chrono::microseconds asTime(JsonElement value, std::string_view name) {
  constexpr double kLongest = 1e9;  // Thirty years: far below where a Timestamp overflows.
  return std::chrono::microseconds(
      std::llround(std::clamp(asNumber(value, name), -kLongest, kLongest) * 1e6));
}

// Those that a later version has added are passed over.
std::vector<DeviceKind> asDeviceKinds(JsonElement value, std::string_view name) {
  std::vector<DeviceKind> kinds;
  for (const JsonElement item : asList(value, name)) {
    if (const auto kind = parseDeviceKind(asText(item, "kinds[]"))) kinds.push_back(*kind);
  }
  return kinds;
}

Record readEventLine(JsonElement json, Event::Type type, std::size_t lineNumber) {
  const JsonFields line(json, "line");
  EventRecord event{
      .line = lineNumber, .type = type, .phase = readPhase(line, type), .time = line.find("time", asTime)};
  if (type == Event::Type::KEYBOARD && line.isSet("masked"))
    return MaskedKey{event.phase == "pressed", event.time};
  event.value = readEvent(json, Author::Journal);
  // A replay can make the library raise only the comings and goings.
  if (event.isConnection() && !event.phase.ends_with("connected")) return UnknownLine{};

  const auto* custom = std::get_if<CustomValue>(&event.value);
  event.name = detail::nameOf(type, custom != nullptr ? custom->name : event.phase);
  event.isOpaque = custom != nullptr && line.isSet("opaque");
  if (type == Event::Type::DEVICE) event.kinds = line.find("kinds", asDeviceKinds).value_or(event.kinds);
  event.reason = line.find("reason", asReason).value_or(CancelReason::None);
  if (type == Event::Type::TOUCH) {  // It has a reason if, and only if, it is cancelled.
    if (event.reason == CancelReason::None) event.reason = CancelReason::DeviceLost;
    if (event.phase != "cancelled") event.reason = CancelReason::None;
  }
  event.deviceId = line.find("device_id", asInteger).value_or(0);
  event.deviceName = line.find("device", asText).value_or("journal");
  event.route = line.find("route", asRoute);
  return event;
}

Record readLine(JsonElement json, bool isFirst, std::size_t lineNumber) {
  if (!json.is_object()) fail("a journal's line must be a JSON object");
  const JsonFields line(json, "line");
  if (isFirst || (line.find("format") && !line.find("type"))) return readHeader(line);
  const std::string_view type = line.get("type", asText);
  if (type == "screen") return readScreen(line);
  if (type == "gap") return Gap{line.find("reason", asText) == "paused"};
  const auto* const kind = std::ranges::find(detail::kEventKinds, type, &detail::EventKind::name);
  return kind != detail::kEventKinds.end() ? readEventLine(json, kind->type, lineNumber) : UnknownLine{};
}

}  // namespace

Reader::Reader(RecordingInput& input) : _input(input) { input.setMaxLineLength(kMaxLineLength); }

std::optional<Record> Reader::next() {
  if (!_input.peekLine()) {
    _isCut = _isCut || !_hasHeader;
    return std::nullopt;
  }
  const std::string_view text = _input.readLine().value_or("");
  try {
    JsonElement json;
    const simdjson::error_code error = _parser.parse(text).get(json);
    if (error == simdjson::SUCCESS)
      return readLine(json, !std::exchange(_hasHeader, true), _input.getLineNumber());
    if (error == simdjson::DEPTH_ERROR) {
      fail("the line is nested deeper than the limit of " + std::to_string(kMaxNesting) + " levels");
    }
    _isCut = _input.isLineUnfinished() && text.starts_with('{');
    if (_isCut || _input.getStopToken().stop_requested()) return std::nullopt;
    fail("the line is not valid JSON; a journal has one whole object on each line");
  } catch (const std::invalid_argument& error) {
    throw RecordingError(_input.getName(), _input.getLineNumber(), error.what());
  }
}

}  // namespace inputbus::journal
