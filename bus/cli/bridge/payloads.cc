#include "bus/cli/bridge/payloads.h"

#include <algorithm>

namespace inputbus::bridge {
namespace {

// What is left of the service's limits for an event that is inside a request.
constexpr int kMaxNesting = 60;
constexpr std::size_t kMaxEventSize = (std::size_t{1} << 20) - 256;

bool fitsInLevels(const Json& value, int levels) {
  if (!value.is_structured()) return true;
  return levels > 0 && std::all_of(value.begin(), value.end(),
                                   [&](const Json& inner) { return fitsInLevels(inner, levels - 1); });
}

// Throws std::invalid_argument.
std::size_t sizeAsJson(const Json& value, const char* what) {
  try {
    return value.dump(-1, ' ', /*ensure_ascii=*/true).size();
  } catch (const Json::type_error&) {
    throw std::invalid_argument(std::string(what) + " is not UTF-8");
  }
}

}  // namespace

Json toEvent(const Message& message) {
  Json event = {{"type", "custom"}, {"name", message.subject}};
  if (message.payload.empty()) return event;
  Json& data = event["data"] = Json::parse(message.payload, nullptr, /*allow_exceptions=*/false);
  if (data.is_discarded()) data = message.payload;
  if (!fitsInLevels(data, kMaxNesting)) throw std::invalid_argument("it is nested deeper than 60 levels");
  if (sizeAsJson(event, "its payload") > kMaxEventSize)
    throw std::invalid_argument("it is larger than 1 MiB");
  return event;
}

void checkEventNames(const BridgeOptions& options) {
  Json names = {options.published, options.subscribed};
  for (const TopicRule& rule : options.topics) names.push_back(rule.name);
  sizeAsJson(names, "an event's name");
}

}  // namespace inputbus::bridge
