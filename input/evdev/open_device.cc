#include "input/evdev/open_device.h"

#include <system_error>
#include <utility>

#include "input/system/rate_limit.h"
#include "inputbus/core/base/printable.h"

namespace inputbus::evdev {

OpenDevice::OpenDevice(DeviceNode node, const Description& description, SinkFactory& sinks,
                       DecoderOptions options, bool wantsGrab)
    : _sinks(sinks),
      _name(detail::quoteStart(description.name)),
      _nameAndPath(nameWithPath(description)),
      _needsItsPast(description.axes.any() || description.switches.any() ||
                    options.producer.input.isScanner()),
      _node(std::move(node)),
      _grab(_node, description, wantsGrab),
      _firstObstacle(_grab.pursue()),
      _decoder(description, sinks, std::move(options)) {
  if (const auto problem = _decoder.findProblem()) _sinks.warn(_name + " " + *problem);
  warnOf(_firstObstacle);
}

bool OpenDevice::read() {
  return attempt([this] {
    catchUpAfterSilence();
    if (!_node.readInto(_decoder) && detail::isRepeatLogged(++_overruns, 2)) {
      _sinks.warn("the kernel dropped events of " + _name + ", whose state was read back (" +
                  std::to_string(_overruns) + " so far)");
    }
    warnOf(_grab.pursue());
  });
}

bool OpenDevice::retryGrab() {
  if (!_grab.isPending()) return false;
  // A device that fails here is closed by its next read.
  const bool isWell = attempt([this] {
    warnOf(_grab.pursue());
    if (!_grab.isPending()) catchUpAfterSilence();
  });
  return isWell && _grab.isPending();
}

void OpenDevice::catchUpAfterSilence() {
  if (_grab.endSilence() && (_needsItsPast || _decoder.holdsKeys())) _node.catchUp(_decoder);
}

void OpenDevice::warnOf(const std::optional<std::string>& obstacle) {
  if (obstacle) _sinks.warn(_nameAndPath + " " + *obstacle);
}

// Returns whether the device can be read on.
bool OpenDevice::attempt(const std::function<void()>& action) {
  try {
    action();
    return !_decoder.isClosed();
  } catch (const std::system_error& error) {
    if (!meansUnplugged(error.code())) _sinks.warn(error.what());
  } catch (const std::exception& error) {
    _sinks.warn(_name + " is no longer read: " + error.what());
  }
  return false;
}

}  // namespace inputbus::evdev
