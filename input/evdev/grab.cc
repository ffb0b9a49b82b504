#include "input/evdev/grab.h"

#include <utility>

namespace inputbus::evdev {
namespace {

// The Enter that started the program is up again well within this time.
constexpr std::chrono::seconds kLongPress(2);

// In protocol A, a frame with no contacts lifts every finger.
bool bearsEmptyFrame(const Description& device) {
  const bool isProtocolA = device.isMultiTouch() && !device.axes[ABS_MT_SLOT];
  return !isProtocolA || (device.keys[BTN_TOUCH] && !device.state.keys[BTN_TOUCH]);
}

// Only a grab tells for sure, but one that succeeds takes events from other readers, however brief it is. So
// it is tried only on a node that has just proved to be silent.
bool isGrabbedByAnother(DeviceNode& node, const Description& device) {
  if (!bearsEmptyFrame(device) || !node.swallowsEmptyFrame()) return false;
  if (!node.grab()) return true;
  node.ungrab();
  return false;
}

}  // namespace

Grab::Grab(DeviceNode& node, const Description& device, bool isWanted) : _node(node) {
  if (isWanted) _lookout.emplace(device.path);
  // Otherwise the grab itself is about to tell.
  if (!isWanted || device.state.keys.any()) _isSilenced = isGrabbedByAnother(node, device);
}

std::optional<std::string> Grab::pursue() {
  if (_lookout && _lookout->isAnyKeyDown()) {
    const bool isLong = std::chrono::steady_clock::now() - _start >= kLongPress;
    if (isLong && !_hasToldOfRival && !std::exchange(_hasToldOfKey, true)) {
      return "is not grabbed yet, since one of its keys is down";
    }
  } else if (_lookout) {
    if (!_node.grab()) {
      _isSilenced = true;
    } else if (_lookout->isAnyKeyDown()) {
      _node.ungrab();  // It may have gone down just before the grab.
    } else {
      _lookout.reset();
    }
  }
  if (!_isSilenced || std::exchange(_hasToldOfRival, true)) return std::nullopt;
  return _lookout ? "cannot be grabbed, since another program has grabbed it; trying again"
                  : "is grabbed by another program, and gives no events until that lets go";
}

bool Grab::endSilence() { return std::exchange(_isSilenced, false); }

}  // namespace inputbus::evdev
