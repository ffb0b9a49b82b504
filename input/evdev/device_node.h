#pragma once

#include <sys/types.h>

#include <string>
#include <system_error>
#include <vector>

#include "input/evdev/decoder.h"
#include "input/evdev/description.h"
#include "input/evdev/frame_assembler.h"
#include "input/system/descriptor.h"

namespace inputbus::evdev {

// The paths of the event nodes in `directory`, by number; none if it is missing.
std::vector<std::string> findEventNodes(const std::string& directory);

bool meansUnplugged(const std::error_code& error);

// For a message about a live device.
std::string nameWithPath(const Description& device);

// An open event node. Use it from one thread at a time. Failures throw std::system_error, naming the path;
// at unplug the error is ENODEV.
class DeviceNode {
 public:
  explicit DeviceNode(std::string path);

  int getDescriptor() const { return _descriptor.get(); }

  // Of the character device.
  dev_t getNumber() const;

  // Asks the kernel what the device is and what is held, and discards the queued events, which are older.
  Description describe();

  // Returns false if another program has the grab. It lasts until ungrab(), or until the node is closed.
  bool grab();
  void ungrab();

  // This takes the key events out of the queue.
  bool isAnyKeyDown();

  // Sends the node's readers a frame that says nothing, and tells whether it failed to come back, as under
  // another's grab. False without permission to write.
  bool swallowsEmptyFrame();

  // Decodes one read's worth of events, if there are any. Returns false if the kernel had dropped some.
  bool readInto(Decoder& decoder);

  // After missed events: discards the queued ones, and brings the decoder to the device's present state.
  void catchUp(Decoder& decoder);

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
