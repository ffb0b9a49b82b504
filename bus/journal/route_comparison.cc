#include "bus/journal/route_comparison.h"

#include <algorithm>

#include "bus/json/json_writer.h"
#include "inputbus/core/base/printable.h"

namespace inputbus::journal {
namespace {

// A call or a raised event, as one point of comparison. It borrows from its route.
struct Point {
  int depth;              // Of the call, or of the call that raised the event.
  const RouteStep* call;  // Null for a raised event.
  std::string name;
  std::string_view inside;               // The event of a call, or the listener that raised an event.
  const std::string* payload = nullptr;  // Of a raised custom event.

  // The touch IDs of a raised event cannot be matched with the recorded ones.
  bool operator==(const Point& other) const {
    if (depth != other.depth || name != other.name) return false;
    if (call == nullptr || other.call == nullptr) return call == other.call;
    return call->outcome == other.call->outcome && (depth > 0 || call->touchId == other.call->touchId);
  }
};

// Each is followed by what happened inside it.
std::vector<Point> pointsOf(const Route& route, int depth = 0, std::vector<Point> points = {}) {
  auto raised = route.nested.begin();
  for (std::size_t index = 0; const RouteStep& call : route.steps) {
    points.push_back({depth, &call, asWritten(call.listener), route.event});
    for (; raised != route.nested.end() && raised->parentStep == index; ++raised) {
      const std::string* payload = raised->event.starts_with("custom ") ? &raised->payload : nullptr;
      points.push_back({depth, nullptr, asWritten(raised->event), call.listener, payload});
      points = pointsOf(*raised, depth + 1, std::move(points));
    }
    ++index;
  }
  return points;
}

std::string describe(const std::vector<Point>& points, std::size_t index) {
  using detail::quote;
  if (index == points.size()) return points.empty() ? "no listener was called" : "nothing more happened";
  const auto& [depth, call, name, inside, payload] = points[index];
  if (call == nullptr) return quote(inside) + " raised " + quote(name);
  std::string text = quote(name) + " was called";
  if (call->touchId) text += " for touch " + std::to_string(*call->touchId);
  const char* joint = ", and ";
  for (const std::string_view word : wordsOf(call->outcome))
    text.append(std::exchange(joint, " and ")).append(word);
  return depth == 0 ? text : text + ", in " + quote(inside);
}

std::string describePosts(int count) {
  return "its listeners posted " + std::to_string(count) + (count == 1 ? " event" : " events");
}

}  // namespace

std::string asWritten(const std::string& name) {
  if (std::ranges::all_of(name, [](unsigned char byte) { return byte < 0x80; })) return name;
  std::string text;
  JsonWriter(text).string(name);
  return nlohmann::json::parse(text).get<std::string>();
}

std::string shortPayload(const std::string& payload) {
  constexpr std::size_t kLongest = 200;
  return payload.size() <= kLongest ? payload : payload.substr(0, kLongest) + "...";
}

std::string describeFirstStep(const Route& route) { return describe(pointsOf(route), 0); }

std::optional<Mismatch> compareRoutes(const RouteRecord& recordedRoute, const RouteRecord& replayedRoute,
                                      std::size_t& unknownPayloads) {
  const std::vector<Point> recorded = pointsOf(recordedRoute.route);
  const std::vector<Point> replayed = pointsOf(replayedRoute.route);
  for (std::size_t index = 0; index < std::max(recorded.size(), replayed.size()); ++index) {
    if (index == recorded.size() || index == replayed.size() || recorded[index] != replayed[index])
      return Mismatch{describe(recorded, index), describe(replayed, index)};
    const std::string* payload = recorded[index].payload;
    if (payload == nullptr) continue;
    if (payload->empty()) {
      unknownPayloads += *replayed[index].payload != RecordedPayload().describe() ? 1 : 0;
    } else if (*payload != *replayed[index].payload) {
      return Mismatch{describe(recorded, index) + " with " + shortPayload(*payload),
                      describe(replayed, index) + " with " + shortPayload(*replayed[index].payload)};
    }
  }
  if (!recordedRoute.posts || recordedRoute.posts == replayedRoute.posts) return std::nullopt;
  return Mismatch{describePosts(*recordedRoute.posts), describePosts(replayedRoute.posts.value_or(0))};
}

}  // namespace inputbus::journal
