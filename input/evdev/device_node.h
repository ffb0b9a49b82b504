#pragma once

#include <string>
#include <vector>

#include "input/evdev/decoder.h"
#include "input/evdev/description.h"
#include "input/evdev/frame_assembler.h"
#include "input/system/descriptor.h"

namespace inputbus::evdev {

// The paths of the event nodes in `directory`, by number; none if it is missing.
std::vector<std::string> findEventNodes(const std::string& directory);

// An open event node. Use it from one thread at a time. Failures throw std::system_error, naming the path;
// at unplug the error is ENODEV.
class DeviceNode {
 public:
  explicit DeviceNode(std::string path);

  int getDescriptor() const { return _descriptor.get(); }

  // Asks the kernel what the device is and what is held, and discards the queued events, which are older.
  Description describe();

  // Lasts until the node is closed.
  void grab();

  // Decodes one read's worth of events, if there are any. Returns false if the kernel had dropped some.
  bool readInto(Decoder& decoder);

 private:
  std::span<const input_event> read();
  Description query() const;
  [[noreturn]] void fail(int error, const std::string& action) const;

  std::string _path;
  detail::Descriptor _descriptor;
  FrameAssembler _frames;
  std::array<input_event, 256> _events{};
};

}  // namespace inputbus::evdev
