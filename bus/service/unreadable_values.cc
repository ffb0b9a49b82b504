#include "bus/service/unreadable_values.h"

#include <charconv>

#include "bus/service/json_tokens.h"

namespace inputbus::service {
namespace {

constexpr std::size_t kLongestSafeInteger = 18;

bool isNumberOutOfRange(std::string_view token, simdjson::dom::parser& parser) {
  if (token.size() <= kLongestSafeInteger && token.find_first_of("eE") == std::string_view::npos)
    return false;
  double number = 0;
  const char* end = token.data() + token.size();
  if (std::from_chars(token.data(), end, number).ptr != end) return false;
  return parser.parse(token.data(), token.size()).error() != simdjson::SUCCESS;
}

bool hasHalfAPair(std::string_view token, simdjson::dom::parser& parser) {
  const bool hasSurrogate =
      token.find("\\ud") != std::string_view::npos || token.find("\\uD") != std::string_view::npos;
  return hasSurrogate && parser.parse(token.data(), token.size()).error() == simdjson::STRING_ERROR;
}

}  // namespace

MendedLine mendUnreadableValues(std::string_view line, simdjson::dom::parser& parser) {
  MendedLine mended;
  const bool isBatch = skipSpace(line) == '[';
  std::size_t request = 0;
  int depth = 0;
  const auto replace = [&](ErrorCode code, const char* fault) {
    if (request < kLargestBatch && !mended.faults.contains(request)) mended.faults[request] = {code, fault};
    mended.text += skipSpace(line) == ':' ? R"("")" : "null";
  };
  while (!line.empty()) {
    const std::string_view token = takeToken(line);
    const int change = depthChangeOf(token);
    if (change > 0 && depth == static_cast<int>(kDeepestNesting)) {
      skipContents(line);
      replace(ErrorCode::InvalidRequest, "nested deeper than 64 levels");
    } else if (token.front() == '"' && hasHalfAPair(token, parser)) {
      replace(ErrorCode::InvalidParams, "a string has half of a surrogate pair, and so is not Unicode");
    } else if (token.front() != '"' && isNumberOutOfRange(token, parser)) {
      replace(ErrorCode::InvalidParams,
              "a number is out of range: an integer must fit in 64 bits, and any other in a double");
    } else {
      depth += change;
      if (isBatch && depth == 1 && token == ",") ++request;
      mended.text += token;
    }
  }
  return mended;
}

}  // namespace inputbus::service
