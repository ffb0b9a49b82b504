#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

#include "input/evdev/decoder.h"
#include "input/evdev/device_node.h"
#include "input/evdev/grab.h"

namespace inputbus::evdev {

// A live device that is being read: its node, its grab and its decoder. Problems go to SinkFactory::warn. Use
// it from one thread at a time.
class OpenDevice {
 public:
  // Throws std::system_error.
  OpenDevice(DeviceNode node, const Description& description, SinkFactory& sinks, DecoderOptions options,
             bool wantsGrab);

  int getDescriptor() const { return _node.getDescriptor(); }

  // Call it when the descriptor is readable. Returns whether the device can be read on.
  bool read();

  // Returns whether the grab is still to be tried again.
  bool retryGrab();

 private:
  void catchUpAfterSilence();
  void warnOf(const std::optional<std::string>& obstacle);
  bool attempt(const std::function<void()>& action);

  SinkFactory& _sinks;
  std::string _name;  // These two are for messages.
  std::string _nameAndPath;
  bool _needsItsPast;  // It sends only what changes, or its next keys may be the tail of a code.
  DeviceNode _node;
  Grab _grab;
  std::optional<std::string> _firstObstacle;  // The grab is tried before the decoder announces the device.
  Decoder _decoder;
  std::size_t _overruns = 0;
};

}  // namespace inputbus::evdev
