#pragma once

#include <memory>
#include <stop_token>
#include <string>

#include "inputbus/core/events/cancel_reason.h"
#include "inputbus/core/events/post_result.h"
#include "inputbus/input/producer_options.h"
#include "inputbus/input/raw_input.h"

namespace inputbus {

// Where one device writes its events, from one thread at a time. Destroying it cancels the device's touches
// and releases its keys.
class InputSink {
 public:
  virtual ~InputSink() = default;

  // Timestamp{} stands for no time. `stop` ends a wait for room, with Full.
  virtual PostResult postInput(const RawInput& input, Timestamp time, const std::stop_token& stop) = 0;

  // Cancels the device's touches and releases its keys. Needs no room. What it reports next starts afresh.
  virtual void cancelInput(CancelReason reason = CancelReason::DeviceLost) = 0;
};

// Gives a source a sink for each device that it finds. Bus is one. Safe on any thread.
class SinkFactory {
 public:
  // Throws std::invalid_argument for options that cannot work.
  virtual std::unique_ptr<InputSink> makeSink(std::string deviceName, const ProducerOptions& options) = 0;

  // Logs a problem that the source goes on from.
  virtual void warn(const std::string& message) = 0;

 protected:
  ~SinkFactory() = default;
};

}  // namespace inputbus
