#include "input/recording/described_format.h"

namespace inputbus::recording {

void DescribedFormat::addEvent(const RecordedEvent& event) {
  if (_describing) {
    evdev::Description device = takeDescription();
    _describing = false;
    if (device.keys.none() && device.relativeAxes.none() && device.axes.none() &&
        (event.event.type == EV_KEY || event.event.type == EV_REL || event.event.type == EV_ABS)) {
      throw MissingDescription();
    }
    if (_device) _handler.removeDevice(*_device);
    _device = _handler.addDevice(std::move(device));
  }
  if (!_device) throw MissingDescription();
  _handler.addEvent(*_device, event);
}

void DescribedFormat::finish() {
  if (_describing && !_device) _handler.addDevice(takeDescription());
}

}  // namespace inputbus::recording
