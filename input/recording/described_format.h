#pragma once

#include <optional>

#include "input/recording/line_format.h"

namespace inputbus::recording {

// A line format in which one device's description is followed by its events. A description after events
// starts another device: the file is two recordings, one after the other.
class DescribedFormat : public LineFormat {
 public:
  using LineFormat::LineFormat;

 protected:
  // Call it for each line of a description.
  void noteDescription() { _describing = true; }

  void addEvent(const RecordedEvent& event);

  // Gives up the description that has been read, to start on a new one.
  virtual evdev::Description takeDescription() = 0;

 private:
  void finish() final;

  bool _describing = false;
  std::optional<std::size_t> _device;
};

}  // namespace inputbus::recording
