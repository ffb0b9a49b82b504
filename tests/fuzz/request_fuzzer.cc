// A client's bytes, through the line buffer and the request parser. However they are cut into reads, they
// must give the same requests, and what is accepted must be fit to post.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "bus/service/plain_json.h"
#include "bus/service/request_parser.h"

namespace inputbus::service {
namespace {

constexpr std::size_t kLineLimit = 1500;  // Small, so that the fuzzer passes it.

void require(bool condition) {
  if (!condition) std::abort();
}

void checkTouch(const TouchValue& touch) {
  require(!touch.fingers.empty());
  for (const TouchValue::Finger& finger : touch.fingers) {
    require(std::ranges::count(touch.fingers, finger.id, &TouchValue::Finger::id) == 1);
    require(finger.position ? std::isfinite(finger.position->length())
                            : touch.phase > EventTouch::EventCode::MOVED);
  }
}

std::string checkAndDescribe(const Request& request) {
  require(request.id.empty() || nlohmann::json::parse(request.id).is_primitive());
  require(request.id.find('\n') == std::string::npos);
  if (const auto* refusal = std::get_if<Refusal>(&request.call)) {
    const bool mayBeSilent = refusal->code == ErrorCode::InvalidParams ||
                             refusal->code == ErrorCode::MethodNotFound ||
                             refusal->message.starts_with("nested");
    require(!refusal->message.empty() && (mayBeSilent || !request.id.empty()));
  } else if (const auto* call = std::get_if<SubscribeCall>(&request.call)) {
    require(call->priority != 0 && call->types.any());
  } else if (const auto* touch = std::get_if<TouchValue>(std::get_if<EventValue>(&request.call))) {
    checkTouch(*touch);
  }
  return request.id + " " + std::to_string(request.call.index()) + "\n";
}

std::string parseAll(std::string_view bytes, std::size_t readSize) {
  LineBuffer lines(kLineLimit);
  RequestParser parser;
  Envelopes envelopes;
  RequestLine parsed;
  std::string transcript;
  const auto parseLines = [&] {
    while (const auto line = lines.next()) {
      require(!isPlainJson(line->text) || nlohmann::json::parse(line->text).dump() == line->text);
      parser.parse(*line, envelopes, parsed);
      for (const Request& request : parsed.requests) {
        transcript += checkAndDescribe(request);
        if (const auto* post = std::get_if<SmallPost>(&request.call)) {
          require(
              nlohmann::json::parse(parsed.payloads.substr(post->dataStart, post->dataSize)).is_structured());
        }
      }
    }
  };
  while (!bytes.empty()) {
    const std::span<char> space = lines.space();
    const std::size_t count = bytes.copy(space.data(), std::min(space.size(), readSize));
    bytes.remove_prefix(count);
    lines.commit(count);
    parseLines();
  }
  lines.finish();
  parseLines();
  return transcript;
}

}  // namespace
}  // namespace inputbus::service

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using inputbus::service::parseAll;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  inputbus::service::require(parseAll(bytes, size) == parseAll(bytes, 1 + size % 97));
  return 0;
}
