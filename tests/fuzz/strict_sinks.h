#pragma once

#include <memory>
#include <string>

#include "inputbus/input/input_sink.h"

namespace inputbus::test {

// Its sinks abort on any raw event that a source must never post: one that a Producer would refuse, a value
// out of its range, a release with no press, or a time that goes back. So does a warning that is not one line
// of printable text.
class StrictSinks final : public SinkFactory {
 public:
  std::unique_ptr<InputSink> makeSink(std::string deviceName, const ProducerOptions& options) override;
  void warn(const std::string& message) override;
};

}  // namespace inputbus::test
