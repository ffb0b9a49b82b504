// Drives the decoder as a live device would, resyncs included.
//
// The input is records of seven bytes: an operation, a 16-bit code and a 32-bit value, little-endian.
// Operations below 4 are events of that type, and two more are those of switches and lights. The first event
// opens the device that the records before it have described. decoder_seeds.py writes this form.
#include <array>
#include <cstdint>
#include <cstring>
#include <optional>

#include "input/evdev/decoder.h"
#include "input/evdev/frame_assembler.h"
#include "tests/fuzz/strict_sinks.h"

namespace inputbus::evdev {
namespace {

constexpr std::size_t kRecordSize = 7;

// Those that the decoder draws conclusions from.
constexpr auto kNames = std::to_array({"Accelerometer", "Gyroscope", "Joystick", "Sensor", "Xbox"});

enum Operation {
  kDeclareKey = EV_ABS + 1,
  kDeclareRelative,
  kDeclareProperty,
  kAxisMinimum,
  kAxisMaximum,
  kAxisResolution,
  kHoldKey,  // These three set the state at open, and what later resyncs read back.
  kHoldAxis,
  kHoldSlot,
  kTreatAs,
  kInferred,
  kResync,
  kDeclareSwitch,
  kHoldSwitch,
  kHoldLight,
  kName,
  kVendor,
  kSwitchEvent,
  kLightEvent,
  kOperationCount,
};

void describe(int operation, int code, int value, Description& device, DecoderOptions& options) {
  const int axis = code % ABS_CNT;
  if (operation == kDeclareKey) device.declare(EV_KEY, code);
  if (operation == kDeclareRelative) device.declare(EV_REL, code);
  if (operation == kDeclareProperty) device.declareProperty(code);
  if (operation == kAxisMinimum) device.ranges[axis].minimum = value;
  if (operation == kAxisMaximum) device.declareAxis(axis, {device.ranges[axis].minimum, value});
  if (operation == kAxisResolution) device.ranges[axis].resolution = value;
  if (operation == kHoldKey) device.state.keys[code % KEY_CNT] = value != 0;
  if (operation == kHoldAxis) device.state.axes[axis] = value;
  if (operation == kHoldSlot) {
    const std::size_t slot = code % kMaxSlots;
    if (slot >= device.state.slots.size()) device.state.slots.resize(slot + 1);
    device.state.slots[slot] = {value, value / 2, value / 3, value / 4, value % 2, value % 3};
  }
  if (operation == kTreatAs) {
    options.treatAs = static_cast<DeviceKind>(code % (static_cast<int>(DeviceKind::Switch) + 1));
  }
  if (operation == kInferred) device.isInferred = true;
  if (operation == kDeclareSwitch) device.declare(EV_SW, code);
  if (operation == kHoldSwitch) device.state.switches[code % SW_CNT] = value != 0;
  if (operation == kHoldLight) device.state.leds[code % LED_CNT] = value != 0;
  if (operation == kName) device.name = kNames.at(code % kNames.size());
  if (operation == kVendor) {
    device.identity.vendor = code;
    device.busType = value;
  }
}

void run(std::span<const std::uint8_t> bytes) {
  test::StrictSinks sinks;
  Description device;
  DecoderOptions options;
  std::optional<Decoder> decoder;
  FrameAssembler frames;
  for (; bytes.size() >= kRecordSize; bytes = bytes.subspan(kRecordSize)) {
    InputEvent record = {.type = static_cast<std::uint16_t>(bytes[0] % kOperationCount)};
    std::memcpy(&record.code, &bytes[1], sizeof(record.code));
    std::memcpy(&record.value, &bytes[3], sizeof(record.value));
    if (record.type > EV_ABS && record.type < kSwitchEvent) {
      describe(record.type, record.code, record.value, device, options);
      if (record.type == kResync && decoder) decoder->resync(device.state, {});
      continue;
    }
    if (record.type >= kSwitchEvent) record.type = record.type == kSwitchEvent ? EV_SW : EV_LED;
    if (!decoder) decoder.emplace(device, sinks, options);
    const FrameAssembler::Step step = frames.add(record);
    if (step == FrameAssembler::Step::Complete) decoder->decode(frames.getFrame(), {});
    if (step == FrameAssembler::Step::Released) decoder->release(frames.getFrame());
    if (step == FrameAssembler::Step::Dropped) decoder->cancel();
  }
}

}  // namespace
}  // namespace inputbus::evdev

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  inputbus::evdev::run({data, size});
  return 0;
}
