#include "input/evdev/decoder.h"

#include <algorithm>
#include <utility>

#include "input/evdev/controller_map.h"
#include "input/evdev/guess.h"
#include "inputbus/input/scan_codes.h"

namespace inputbus::evdev {
namespace {

constexpr int kRepeat = 2;
constexpr double kFineStepsPerDetent = 120;
constexpr double kUsualGravitySpan = 4;  // An accelerometer that states no resolution is taken for ±2 g.

// The maximum is the last unit on the screen, not the first beyond it.
Rect findTouchArea(const Description& device) {
  const AxisRange& x = device.rangeX();
  const AxisRange& y = device.rangeY();
  if (!x.isKnown() || !y.isKnown()) return {};
  return {static_cast<float>(x.minimum), static_cast<float>(y.minimum), static_cast<float>(x.span() + 1),
          static_cast<float>(y.span() + 1)};
}

// The codes from here up belong to the slots.
std::uint16_t countPlainAxes(const Description& device) {
  return device.isMultiTouch() ? ABS_MT_SLOT : ABS_CNT;
}

double sumOf(Frame frame, int code) {
  double sum = 0;
  for (const InputEvent& event : frame) {
    if (event.is(EV_REL, code)) sum += event.value;
  }
  return sum;
}

float sumOfWheel(const Description& device, Frame frame, int coarse, int fine) {
  return static_cast<float>(device.relativeAxes[fine] ? sumOf(frame, fine) / kFineStepsPerDetent
                                                      : sumOf(frame, coarse));
}

double toGravity(const AxisRange& range, int value) {
  if (range.resolution > 0) return static_cast<double>(value) / range.resolution;
  return range.isKnown() ? (range.fraction(value) - 0.5) * kUsualGravitySpan : value;
}

}  // namespace

Decoder::Decoder(Description device, SinkFactory& sinks, DecoderOptions options)
    : _device(std::move(device)),
      _sinks(sinks),
      _options(std::move(options)),
      _state(_device.state),
      _tracker(_device) {
  takeUpKinds();
}

void Decoder::takeUpKinds() {
  ProducerOptions producer = _options.producer;
  std::optional<DeviceKind> treatAs = _options.treatAs;
  _isIgnored = _options.adjust && !_options.adjust(_device, producer, treatAs);
  _kinds = _isIgnored ? std::vector<DeviceKind>() : guessKinds(_device, treatAs);
  _tracker.adapt();
  if (_kinds.empty()) return;

  // An inferred device that turns out to be something else comes anew, unless that would cut off its input.
  const bool holding = _pressed.any() || !_touches.empty() || _hatButtons != decltype(_hatButtons){};
  if (_sink && (isMainly(_sinkKind) || holding)) return;
  _sinkKind = _kinds.front();
  producer.kinds = _kinds;
  producer.identity = _device.identity;
  producer.touchArea = findTouchArea(_device);
  _sink.reset();
  _sink = _sinks.makeSink(_device.name, producer);
}

bool Decoder::is(DeviceKind kind) const { return std::ranges::find(_kinds, kind) != _kinds.end(); }

std::optional<std::string> Decoder::findProblem() const {
  if (_isIgnored) return std::nullopt;
  if (_kinds.empty())
    return "is of no kind that can be guessed, so it gives no events unless a kind is named";
  const bool touched =
      isMainly(DeviceKind::Touchscreen) || isMainly(DeviceKind::Pen) || isMainly(DeviceKind::Touchpad);
  if (touched && !_device.isMultiTouch() && !_device.hasPosition()) {
    return "has no absolute X and Y, so it cannot act as a " + std::string(toString(_kinds.front()));
  }
  return std::nullopt;
}

void Decoder::decode(Frame frame, Timestamp time) {
  if (_device.isInferred && _device.learn(frame)) takeUpKinds();
  _time = time;
  const AxisSet moved = store(frame);
  decodeContacts(frame);
  decodeRest(frame, moved);
}

void Decoder::resync(const DeviceState& actual, Timestamp time) {
  std::vector<InputEvent> events;
  for (const bool pressed : {false, true}) {
    for (std::uint16_t code = 0; code < KEY_CNT; ++code) {
      if (actual.keys[code] == pressed && _state.keys[code] != pressed) {
        events.push_back({EV_KEY, code, pressed ? 1 : 0});
      }
    }
  }
  for (std::uint16_t code = 0; code < countPlainAxes(_device); ++code) {
    if (actual.axes[code] != _state.axes[code]) events.push_back({EV_ABS, code, actual.axes[code]});
  }
  _tracker.appendCatchUp(actual, events);
  events.push_back({EV_SYN, SYN_MT_REPORT, 0});  // To protocol A: no contacts.

  _time = time;
  const AxisSet moved = store(events);
  if (!_tracker.awaitsResend(actual)) decodeContacts(events);
  decodeRest(events, moved);
}

void Decoder::cancel(Timestamp time) {
  _time = std::max(_time, time);
  cancelHeld(CancelReason::EventsDropped);
}

void Decoder::release(Frame frame) {
  store(frame);
  _tracker.apply(frame, _state);  // It may select another slot.
  cancelHeld(CancelReason::DeviceLost);
}

void Decoder::cancelHeld(CancelReason reason) {
  _state.keys.reset();
  _pressed.reset();
  _hatButtons = {};
  _tracker.clear();
  _touches.clear();
  if (_sink) _sink->cancelInput(reason);
}

// Returns the axes that the frame as a whole has changed, or has given for the first time.
Decoder::AxisSet Decoder::store(Frame frame) {
  const std::array<int, ABS_CNT> before = _state.axes;
  AxisSet moved;
  for (const InputEvent& event : frame) {
    if (event.type == EV_KEY && event.code < KEY_CNT && event.value != kRepeat) {
      _state.keys[event.code] = event.value != 0;
    } else if (event.type == EV_ABS && event.code < ABS_CNT) {
      _state.axes[event.code] = event.value;
      moved[event.code] = event.value != before[event.code] || !_heardAxes[event.code];
    }
  }
  _heardAxes |= moved;
  return moved;
}

void Decoder::decodeContacts(Frame frame) {
  if (!_device.isMultiTouch() && !_device.hasPosition()) return;
  if (isMainly(DeviceKind::Touchscreen) || isMainly(DeviceKind::Pen)) {
    if (_tracker.apply(frame, _state)) postTouches();
  } else if (isMainly(DeviceKind::Touchpad)) {
    _tracker.apply(frame, _state);
    if (const auto input = _touchpad.follow(_device, _state, _tracker)) post(*input);
  } else if (isMainly(DeviceKind::Mouse) && !_device.hasMotion() &&
             (_device.isMultiTouch() || _device.keys[BTN_TOUCH])) {
    if (_tracker.apply(frame, _state)) postContactAsMouse();
  }
}

void Decoder::decodeRest(Frame frame, const AxisSet& moved) {
  // Motion comes first, so that a click falls where its frame put the cursor.
  if (isMainly(DeviceKind::Mouse)) postPosition(frame, moved);
  if (hasMouseParts()) postMotion(frame);
  for (const InputEvent& event : frame) {
    if (event.type == EV_KEY) postKey(event);
  }
  if (isMainly(DeviceKind::Controller)) postControllerAxes(moved);
  if (isMainly(DeviceKind::Accelerometer)) postAcceleration(moved);
}

void Decoder::postTouches() {
  _touches.clear();
  for (const Contact& contact : _tracker.getContacts()) {
    _touches.push_back({contact.id, static_cast<float>(contact.x), static_cast<float>(contact.y),
                        static_cast<float>(_device.rangePressure().fraction(contact.pressure))});
  }
  post(RawTouchFrame{_touches});
}

// For a panel that the user calls a mouse: its oldest contact is the cursor and the left button.
void Decoder::postContactAsMouse() {
  const auto contacts = _tracker.getContacts();
  if (!contacts.empty()) {
    const Contact& oldest = *std::ranges::min_element(contacts, {}, &Contact::id);
    post(RawMousePosition{static_cast<float>(oldest.x), static_cast<float>(oldest.y)});
  }
  postKey({EV_KEY, BTN_LEFT, contacts.empty() ? 0 : 1});
}

void Decoder::postPosition(Frame frame, const AxisSet& moved) {
  if (!_device.hasPosition() || _device.isMultiTouch()) return;
  if (_device.keys[BTN_TOUCH] && (_device.hasMotion() || !_tracker.getContacts().empty())) return;
  // A first click with no motion before it is where the axes stood at the start.
  const auto isPress = [](const InputEvent& event) { return event.type == EV_KEY && event.value == 1; };
  const bool firstClick = !_positionPosted && !_device.hasMotion() && std::ranges::any_of(frame, isPress);
  if (!moved[ABS_X] && !moved[ABS_Y] && !firstClick) return;
  _positionPosted = true;
  post(RawMousePosition{static_cast<float>(_state.axes[ABS_X]), static_cast<float>(_state.axes[ABS_Y])});
}

void Decoder::postMotion(Frame frame) {
  const RawMouseMove move = {static_cast<float>(sumOf(frame, REL_X)),
                             static_cast<float>(sumOf(frame, REL_Y))};
  if (move.dx != 0 || move.dy != 0) post(move);
  const float right = sumOfWheel(_device, frame, REL_HWHEEL, REL_HWHEEL_HI_RES);
  const float away = sumOfWheel(_device, frame, REL_WHEEL, REL_WHEEL_HI_RES);
  if (right != 0 || away != 0) post(RawScroll{right, 0 - away});  // Not -away, which can be -0.
}

// Keys keep their order within a frame: some drivers put a press and its release into one.
void Decoder::postKey(const InputEvent& event) {
  const KeyClass keyClass = classifyKey(event.code);
  const bool wanted = keyClass == KeyClass::Key || (keyClass == KeyClass::MouseButton && hasMouseParts()) ||
                      (keyClass == KeyClass::ControllerButton && is(DeviceKind::Controller));
  if (!wanted || !_sink) return;

  const bool pressed = event.value != 0;
  if (event.value == kRepeat ? !_pressed[event.code] || keyClass == KeyClass::MouseButton
                             : _pressed[event.code] == pressed) {
    return;
  }
  _pressed[event.code] = pressed;
  if (keyClass == KeyClass::Key) {
    post(RawKey{keyCodeFromScanCode(event.code), pressed, event.code});
  } else if (keyClass == KeyClass::MouseButton) {
    post(RawMouseButton{static_cast<EventMouse::MouseButton>(event.code - BTN_LEFT), pressed});
  } else {
    post(RawControllerButton{mapControllerButton(event.code), pressed});
  }
}

void Decoder::postControllerAxes(const AxisSet& moved) {
  for (int code = 0; code < countPlainAxes(_device); ++code) {
    if (!moved[code]) continue;
    if (!isHat(_device, code)) {
      post(mapControllerAxis(_device, code, _state.axes[code]));
      continue;
    }
    const int button = mapHat(_device, code, _state.axes[code]);
    const int before = std::exchange(_hatButtons.at(code - ABS_HAT0X), button);
    if (button == before) continue;
    if (before != 0) post(RawControllerButton{before, false});
    if (button != 0) post(RawControllerButton{button, true});
  }
}

void Decoder::postAcceleration(const AxisSet& moved) {
  if (!moved[ABS_X] && !moved[ABS_Y] && !moved[ABS_Z]) return;
  const auto read = [&](int code) { return toGravity(_device.ranges[code], _state.axes[code]); };
  post(RawAcceleration{read(ABS_X), read(ABS_Y), read(ABS_Z)});
}

void Decoder::post(const RawInput& input) {
  if (_sink && _sink->postInput(input, _time, _options.stop) == PostResult::Closed) _closed = true;
}

}  // namespace inputbus::evdev
