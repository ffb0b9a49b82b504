#pragma once

#include <memory>
#include <stop_token>
#include <string>
#include <utility>

#include "inputbus/input/input_sink.h"

namespace inputbus::evdev {

// Where the parts of a decoder post: the device's sink, if it has one yet, at the time of the current frame.
class Outlet {
 public:
  explicit Outlet(std::stop_token stop) : _stop(std::move(stop)) {}

  // Closes the sink that it had first.
  void open(SinkFactory& sinks, const std::string& name, const ProducerOptions& options) {
    _sink.reset();
    _sink = sinks.makeSink(name, options);
  }
  bool isOpen() const { return _sink != nullptr; }
  bool isRefused() const { return _isRefused; }

  Timestamp getTime() const { return _time; }
  void setTime(Timestamp time) { _time = time; }

  void post(const RawInput& input) {
    if (_sink && _sink->postInput(input, _time, _stop) == PostResult::Closed) _isRefused = true;
  }
  void cancel(CancelReason reason) {
    if (_sink) _sink->cancelInput(reason);
  }

 private:
  std::unique_ptr<InputSink> _sink;
  std::stop_token _stop;
  Timestamp _time;
  bool _isRefused = false;
};

}  // namespace inputbus::evdev
