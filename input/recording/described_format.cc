#include "input/recording/described_format.h"

#include <utility>

namespace inputbus::recording {

void DescribedFormat::noteDescription() {
  _describing = true;
  _gapLine = 0;
}

void DescribedFormat::readGap(std::size_t line) {
  _isPartial |= _describing;
  if (_gapLine == 0) _gapLine = line;
}

void DescribedFormat::addEvent(const RecordedEvent& event) {
  if (std::exchange(_describing, false) || !_device) {
    if (const auto last = std::exchange(_device, std::nullopt)) _mender.removeDevice(*last);
    evdev::Description description = takeDescription();
    _device = _mender.addDevice(std::move(description), {.isPartial = std::exchange(_isPartial, false)});
  }
  if (_gapLine != 0) _mender.noteGap(*_device, std::exchange(_gapLine, 0));
  _mender.addEvent(*_device, event);
}

void DescribedFormat::finish() {
  if (_describing && !_device) _mender.addDevice(takeDescription(), {});
}

}  // namespace inputbus::recording
