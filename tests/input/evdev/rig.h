#pragma once

#include <optional>

#include "input/evdev/decoder.h"
#include "tests/input/support/devices.h"
#include "tests/input/support/transcript.h"

namespace inputbus::test {

// A decoder, and what it posts.
struct Rig {
  explicit Rig(const evdev::Description& device, std::optional<DeviceKind> treatAs = {})
      : decoder(device, transcript, {.treatAs = treatAs}) {}
  explicit Rig(const DeviceSpec& device, std::optional<DeviceKind> treatAs = {})
      : Rig(device.describe(), treatAs) {}

  // Each returns what was posted for it.
  Lines frame(const Events& events) {
    decoder.decode(events, {});
    return transcript.take();
  }
  Lines resync(const evdev::DeviceState& actual) {
    decoder.resync(actual, {});
    return transcript.take();
  }

  Transcript transcript;
  evdev::Decoder decoder;
};

inline const Lines kNothing;

}  // namespace inputbus::test
