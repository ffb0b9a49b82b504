#pragma once

#include "input/recording/libinput_devices.h"
#include "input/recording/line_format.h"

namespace inputbus::recording {

// The key of a line such as "name: Pad" or "- node: /dev/input/event3", or nothing.
std::string_view findYamlKey(std::string_view line);

// Reads the output of `libinput record` where it is no longer YAML, since it was cut or pasted with other
// text. It knows each line by its shape, whatever the indentation.
class LibinputExcerpt final : public LineFormat {
 public:
  // `listsAxes` tells whether it starts below `absinfo`, if that is known.
  LibinputExcerpt(RecordingInput& input, Mender& mender, LibinputDevices& devices,
                  std::optional<bool> listsAxes)
      : LineFormat(Format::Libinput, input, mender), _devices(devices), _listsAxes(listsAxes) {}

  // Whether a line is an event as libinput writes it, and not just any five numbers.
  static bool isRow(std::string_view line);

 private:
  bool readLine(std::string_view line) override;
  void readComment(std::string_view text) override { _devices.addComment(text); }
  void readGap(std::size_t line) override;
  bool readRemark(std::string_view line) override;
  bool hasEvents() const override { return _devices.hasEvents(); }

  bool readDescription(std::string_view key, Fields value);
  void beginDevice();

  LibinputDevices& _devices;
  std::optional<bool> _listsAxes;
  std::size_t _gapLine = 0;  // Of a gap that no event has followed yet.
  std::size_t _size = 0;
};

}  // namespace inputbus::recording
