#include "bus/journal/format.h"

#include <cmath>

#include "bus/json/json_writer.h"
#include "inputbus/core/scene/view.h"

namespace inputbus::journal {
namespace {

// Rounding on the way there and back could move a tap off the edge of its button.
float findPixel(float position, float scale, float offset) {
  const float nearest = static_cast<float>(double{position} * scale + offset);
  for (const float pixel : {nearest, std::nextafter(nearest, -INFINITY), std::nextafter(nearest, INFINITY)}) {
    if ((pixel - offset) / scale == position) return pixel;
  }
  return nearest;
}

void writePair(JsonWriter& json, float first, float second) {
  json.beginArray().number(first).number(second).endArray();
}

// Writes the entries of one level, from `next` on, and leaves `next` behind them.
void writeLevel(JsonWriter& json, const FlatRoute& route, std::size_t& next, int level) {
  json.beginArray();
  while (next < route.size() && route[next].level == level) {
    const RouteEntry& entry = route[next++];
    json.beginObject().key(entry.isTurn() ? "listener" : "event").string(entry.name);
    if (entry.touchId) json.key("touch").number(*entry.touchId);
    if (entry.isTurn()) {
      json.key("claimed").boolean(entry.outcome.claimed);
      json.key("swallowed").boolean(entry.outcome.swallowed);
      json.key("stopped").boolean(entry.outcome.stopped);
      if (entry.outcome.threw) json.key("threw").boolean(true);
    }
    if (!entry.isTurn() || (next < route.size() && route[next].level > level)) {
      writeLevel(json.key(entry.isTurn() ? "nested" : "route"), route, next, level + 1);
    }
    json.endObject();
  }
  json.endArray();
}

}  // namespace

bool isNestedTooDeeply(std::string_view json) {
  if (json.size() <= kMaxNesting) return false;
  int depth = 0;
  bool isInString = false;
  for (std::size_t index = 0; index < json.size() && depth <= kMaxNesting; ++index) {
    const char character = json[index];
    if (character == '"') {
      isInString = !isInString;
    } else if (isInString) {
      if (character == '\\') ++index;
    } else if (character == '[' || character == '{') {
      ++depth;
    } else if (character == ']' || character == '}') {
      --depth;
    }
  }
  return depth > kMaxNesting;
}

Screen Screen::of(const View& view) {
  // So far out, the offset vanishes in rounding, and a power of two leaves the scale's own bits.
  constexpr float kFar = 0x1p60F;
  const Vec2 far = view.viewToPixel({kFar, kFar});
  return {view.getFrameSize(), {far.x / kFar, far.y / kFar}, view.viewToPixel({0, 0})};
}

Vec2 Screen::toPixel(Vec2 position) const {
  return {findPixel(position.x, scale.x, offset.x), findPixel(position.y, scale.y, offset.y)};
}

void writeScreenMembers(JsonWriter& json, const Screen& screen) {
  writePair(json.key("frame"), screen.frame.width, screen.frame.height);
  writePair(json.key("scale"), screen.scale.x, screen.scale.y);
  writePair(json.key("offset"), screen.offset.x, screen.offset.y);
}

void writeFlatRoute(JsonWriter& json, const FlatRoute& route) {
  std::size_t next = 0;
  writeLevel(json, route, next, 0);
}

}  // namespace inputbus::journal
