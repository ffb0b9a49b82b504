#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "inputbus/input/input_sink.h"

namespace inputbus::sdl {

// What all devices of one adapter share.
struct Context {
  SinkFactory& sinks;
  ProducerOptions options;
  Timestamp time;  // Of the event being handled.
};

// One device's sink. SDL cannot tell whether there is a keyboard or a mouse, so a device is announced only
// when it is opened or first reports.
class Outlet {
 public:
  Outlet(const Context& context, std::string name, std::vector<DeviceKind> kinds, Rect touchArea = {})
      : _context(context), _name(std::move(name)), _kinds(std::move(kinds)), _touchArea(touchArea) {}

  void open() {
    if (_sink) return;
    ProducerOptions options = _context.options;
    options.kinds = _kinds;
    options.touchArea = _touchArea;
    _sink = _context.sinks.makeSink(_name, options);
  }

  // A merging lane counts and logs what it cannot take, and a closed one wants nothing more.
  void post(const RawInput& input) {
    open();
    _sink->postInput(input, _context.time, {});
  }

  void cancel(CancelReason reason) {
    if (_sink) _sink->cancelInput(reason);
  }

 private:
  const Context& _context;
  std::string _name;
  std::vector<DeviceKind> _kinds;
  Rect _touchArea;
  std::unique_ptr<InputSink> _sink;
};

}  // namespace inputbus::sdl
