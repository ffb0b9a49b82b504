#pragma once

#include <optional>

#include "input/recording/line_format.h"

namespace inputbus::recording {

// A line format in which one device's description, if any, is followed by its events. A description after
// events starts another device: the file is two recordings, one after the other.
class DescribedFormat : public LineFormat {
 public:
  using LineFormat::LineFormat;

 protected:
  // Call it for each line of a description.
  void noteDescription();

  // The description that is being read lacks lines.
  void notePartial() { _isPartial = true; }

  void addEvent(const RecordedEvent& event);
  bool isDescribing() const { return _describing; }
  bool hasEvents() const final { return _device.has_value(); }

  // Gives up the description that has been read, to start on a new one.
  virtual evdev::Description takeDescription() = 0;

 private:
  void readGap(std::size_t line) final;
  void finish() final;

  bool _describing = false;
  bool _isPartial = false;
  std::size_t _gapLine = 0;  // Of a gap since the last line of the description or the last event.
  std::optional<std::size_t> _device;
};

}  // namespace inputbus::recording
