#pragma once

#include <memory>

#include "bus/service/envelopes.h"
#include "bus/service/line_buffer.h"
#include "bus/service/request.h"

namespace simdjson::dom {
class parser;
}

namespace inputbus::service {

// Turns lines into requests. Whatever is wrong with one becomes a Refusal. One thread at a time may use it.
class RequestParser {
 public:
  RequestParser();
  ~RequestParser();

  // Replaces the contents of `result`. The line must come from a LineBuffer, for its padding.
  // `envelopes` are those of the line's client.
  void parse(const LineBuffer::Line& line, Envelopes& envelopes, RequestLine& result);

 private:
  std::unique_ptr<simdjson::dom::parser> _parser;
  std::unique_ptr<simdjson::dom::parser> _dataParser;  // Allows the nesting that an envelope leaves.
};

}  // namespace inputbus::service
