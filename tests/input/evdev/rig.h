#pragma once

#include <optional>
#include <string>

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
  // Without the notice of the loss, which always comes first if the device has a sink.
  Lines resync(const evdev::DeviceState& actual) {
    decoder.resync(actual, {});
    Lines lines = transcript.take();
    if (!lines.empty() && lines.front() == "lost") lines.erase(lines.begin());
    return lines;
  }

  Transcript transcript;
  evdev::Decoder decoder;
};

inline const Lines kNothing;

inline std::string pad(int code, const std::string& state) {
  return "pad " + std::to_string(code) + " " + state;
}
inline std::string stick(int code, const std::string& value) {
  return "axis " + std::to_string(code) + " " + value;
}

}  // namespace inputbus::test
