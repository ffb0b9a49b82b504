#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "inputbus/input/input_sink.h"

namespace inputbus::test {

using Lines = std::vector<std::string>;

// A SinkFactory that writes down what sources tell it, one line for each raw event, such as "key 30 down" or
// "touches 0:(10,20) 1:(5,5)". Read its members only while no source is running.
class Transcript final : public SinkFactory {
 public:
  struct Opened {
    std::string name;
    ProducerOptions options;
  };

  std::unique_ptr<InputSink> makeSink(std::string deviceName, const ProducerOptions& options) override;
  void warn(const std::string& message) override { warnings.push_back(message); }

  // The lines since the last call.
  Lines take() { return std::exchange(lines, {}); }

  Lines lines;
  std::vector<Timestamp> times;  // Of each posted event.
  Lines warnings;
  std::vector<Opened> opened;
  int openSinks = 0;

  // Called after each post, and gives its result.
  std::function<PostResult()> onPost = [] { return PostResult::Accepted; };
};

}  // namespace inputbus::test
