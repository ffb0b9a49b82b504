#pragma once

#include <cstddef>
#include <string_view>

#include "bus/json/json_fields.h"
#include "inputbus/core/events/geometry.h"

namespace inputbus {
class JsonWriter;
class View;
}  // namespace inputbus

// What the writer and the reader share. docs/journal.md specifies the format, and every later version of the
// library must read what this one writes.
namespace inputbus::journal {

inline constexpr std::string_view kFormatName = "inputbus-journal";
inline constexpr int kVersion = 1;

inline constexpr std::size_t kMaxLineLength = std::size_t{8} << 20;

// Of arrays and objects. A route takes four levels for each of the dispatcher's 256.
inline constexpr int kMaxNesting = 1100;

// Events that are raised once a route has this many calls and raised events are left out.
inline constexpr std::size_t kMaxRouteEntries = 4096;

// Parses one line after another, on one thread at a time.
class LineParser {
 public:
  LineParser();

  // The element lives until the next call. Past kMaxNesting, the result is simdjson::DEPTH_ERROR.
  simdjson::simdjson_result<JsonElement> parse(std::string_view line);

 private:
  simdjson::dom::parser _parser;
};

// How positions in view related to the screen: pixel = position * scale + offset.
struct Screen {
  Size frame{1920, 1080};
  Vec2 scale{1, 1};
  Vec2 offset;

  static Screen of(const View& view);

  // The pixel that gives exactly this position again, if one does; otherwise the nearest.
  Vec2 toPixel(Vec2 position) const;

  bool operator==(const Screen&) const = default;
};

void writeScreenMembers(JsonWriter& json, const Screen& screen);
Screen readScreen(const JsonFields& line);

}  // namespace inputbus::journal
