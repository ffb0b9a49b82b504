#pragma once

#include <bitset>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "input/evdev/accelerometer.h"
#include "input/evdev/contact_tracker.h"
#include "input/evdev/controller_decoder.h"
#include "input/evdev/description.h"
#include "input/evdev/locks.h"
#include "input/evdev/mouse_axes.h"
#include "input/evdev/outlet.h"
#include "input/evdev/switches.h"
#include "input/evdev/touchpad.h"
#include "inputbus/input/input_sink.h"

namespace inputbus::evdev {

struct DecoderOptions {
  ProducerOptions producer;  // The decoder fills in the kinds, the identity and the touch area.
  std::optional<DeviceKind> treatAs;
  std::stop_token stop;  // Ends a wait for room.

  // If set, it may change `producer` and `treatAs` for this device, and returns false to ignore it. It is
  // asked again, with the original values, whenever more is learned of an inferred device.
  std::function<bool(const Description&, ProducerOptions& producer, std::optional<DeviceKind>& treatAs)>
      adjust;

  // A scanner's key that is older than this may be in a code that began before the device was opened.
  Timestamp mayBeInCodeUntil = Timestamp::min();
};

// Turns the frames of one evdev device, live or recorded, into raw events. Use it from one thread at a time.
//
// It opens the device's sink as soon as it knows a kind for it, and closes it when it dies. What was held
// when the device was opened produces no event, not even its release. Its switches, and its locks if any is
// on, are posted at once.
class Decoder {
 public:
  Decoder(Description device, SinkFactory& sinks, DecoderOptions options);

  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  void decode(Frame frame, Timestamp time);

  // After events were lost, which both post first. A live device catches up with the state that it has read
  // back; a recording can only cancel what is held.
  void resync(const DeviceState& actual, Timestamp time);
  void cancel(Timestamp time = {});

  // Before a wait for the time of a loss, which is when the queue ran over: a scanner's code must not end by
  // a pause meanwhile.
  void foretellLoss();

  // Takes the kernel's own release frame, and cancels what is held.
  void release(Frame frame);

  // The sink refuses events for good.
  bool isClosed() const { return _outlet.isRefused(); }

  bool holdsKeys() const { return _pressed.any(); }

  // Why the device cannot give the events that its user expects, if that is so.
  std::optional<std::string> findProblem() const;

 private:
  void takeUpKinds();
  bool is(DeviceKind kind) const;
  bool isMainly(DeviceKind kind) const { return !_kinds.empty() && _kinds.front() == kind; }
  bool hasMouseParts() const { return is(DeviceKind::Mouse) || is(DeviceKind::Touchpad); }

  void cancelHeld(CancelReason reason);
  AxisSet store(Frame frame);
  void decodeContacts(Frame frame);
  void decodeRest(Frame frame, const AxisSet& moved);
  void postTouches();
  void postContactAsMouse();
  void postKey(const InputEvent& event);
  void checkScannerKey(const InputEvent& event);

  Description _device;
  SinkFactory& _sinks;
  DecoderOptions _options;
  std::vector<DeviceKind> _kinds;
  DeviceKind _sinkKind{};
  bool _isIgnored = false;
  bool _isScanner = false;
  bool _hasToldOfLoss = false;  // Since the last press.
  Outlet _outlet;

  DeviceState _state;             // Of the keys and the plain axes.
  std::bitset<KEY_CNT> _pressed;  // The keys whose press was passed on.
  AxisSet _heardAxes;
  ContactTracker _tracker;
  std::vector<RawTouch> _touches;
  Touchpad _touchpad;
  MouseAxes _mouse;
  ControllerDecoder _controller;
  Accelerometer _accelerometer;
  Switches _switches;
  Locks _locks;
};

}  // namespace inputbus::evdev
