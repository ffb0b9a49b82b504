#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "bus/journal/route.h"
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

// Says so without parsing, so the text need not be valid.
bool isNestedTooDeeply(std::string_view json);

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
void writeFlatRoute(JsonWriter& json, const FlatRoute& route);

}  // namespace inputbus::journal
