#include "bus/service/envelopes.h"

#include "bus/service/json_tokens.h"

namespace inputbus::service {
namespace {

constexpr std::size_t kMostEnvelopes = 8;
constexpr std::size_t kLongestLearntLine = 1024;

// Learning costs as much as parsing, so a client whose envelopes never repeat must seldom pay for it.
constexpr unsigned kMissesForALesson = 16;

// The value of the member "data" at the event's depth, unless there are several.
std::optional<std::string_view> findData(std::string_view rest) {
  std::optional<std::string_view> data;
  for (int depth = 0; !rest.empty();) {
    const std::string_view token = takeToken(rest);
    depth += depthChangeOf(token);
    if (token.find('\\') != std::string_view::npos) return std::nullopt;  // It might spell "data".
    if (depth != Envelopes::kDepth || token != R"("data")" || skipSpace(rest) != ':') continue;
    if (data) return std::nullopt;
    rest.remove_prefix(1);
    skipSpace(rest);
    const char* start = rest.data();
    if (depthChangeOf(takeToken(rest)) > 0) skipContents(rest);
    data.emplace(start, rest.data());
  }
  return data;
}

}  // namespace

void Envelopes::learn(std::string_view line, std::string_view name) {
  if (++_misses % kMissesForALesson != 0 || line.size() > kLongestLearntLine) return;
  const std::optional<std::string_view> data = findData(line);
  if (!data) return;
  if (_known.size() == kMostEnvelopes) _known.erase(_known.begin());
  const std::size_t start = data->data() - line.data();
  _known.push_back({std::string(line.substr(0, start)), std::string(line.substr(start + data->size())),
                    std::string(name)});
}

}  // namespace inputbus::service
