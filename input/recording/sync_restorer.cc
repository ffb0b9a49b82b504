#include "input/recording/sync_restorer.h"

namespace inputbus::recording {
namespace {

// Old kernels stamp each event by itself. Real frames then spread over up to 120 µs, and a driver that waits
// for its bus may take far longer. So a log that has syncs is trusted further.
constexpr std::chrono::microseconds kLongestStepInFrame{250};
constexpr std::chrono::microseconds kLongestStepAmidSyncs{20000};

// Protocol A resends a finger for as long as it is down, and may lift it by a frame of nothing but syncs.
constexpr std::chrono::milliseconds kLongestResend{100};

constexpr int kNoSlot = INT32_MIN;

DeviceEvent syncAt(std::size_t device, std::chrono::microseconds time, std::uint16_t code = SYN_REPORT) {
  return {device, {time, {EV_SYN, code, 0}}};
}

}  // namespace

void SyncRestorer::preview(const DeviceEvent& next) {
  const evdev::InputEvent& event = next.recorded.event;
  _hasSyncs |= event.is(EV_SYN, SYN_REPORT);
  _hasTimes |= next.recorded.time.count() != 0;
  if (event.is(EV_ABS, ABS_MT_SLOT) || (event.is(EV_ABS, ABS_MT_TRACKING_ID) && event.value < 0))
    noteSlots(next.device);
  if (event.is(EV_KEY, BTN_TOUCH) || event.is(EV_SYN, SYN_MT_REPORT)) _markingLifts.insert(next.device);
}

void SyncRestorer::add(const DeviceEvent& next, std::vector<DeviceEvent>& out) {
  if (next.recorded.event.is(EV_SYN, SYN_REPORT)) {
    _open.erase(next.device);
    out.push_back(next);
    return;
  }
  const auto longestStep = _hasSyncs ? kLongestStepAmidSyncs : kLongestStepInFrame;
  std::erase_if(_open, [&](const auto& entry) {
    const auto& [device, frame] = entry;
    if (std::chrono::abs(next.recorded.time - frame.time) <= longestStep) return false;
    out.push_back(syncAt(device, frame.time));
    const bool mayHideLift =
        frame.hasContact && !_slotted.contains(device) && !_markingLifts.contains(device);
    if (mayHideLift && next.recorded.time - frame.time > kLongestResend)
      out.push_back(syncAt(device, frame.time));
    _hasRestored = true;
    return true;
  });
  OpenFrame& frame = _open[next.device];
  if (!_hasSyncs) splitAtRepeat(next, frame, out);
  frame.time = next.recorded.time;
  out.push_back(next);
}

void SyncRestorer::splitAtRepeat(const DeviceEvent& next, OpenFrame& frame, std::vector<DeviceEvent>& out) {
  const auto endPacket = [&] {
    frame.controls.erase(frame.controls.lower_bound({frame.slot, INT32_MIN}), frame.controls.end());
  };
  const evdev::InputEvent& event = next.recorded.event;
  if (event.is(EV_ABS, ABS_MT_SLOT)) frame.slot = std::max(event.value, 0);
  if (event.is(EV_SYN, SYN_MT_REPORT)) endPacket();
  if (event.type == EV_SYN || event.type == EV_MSC || event.type > EV_MAX || event.is(EV_ABS, ABS_MT_SLOT))
    return;

  const bool isOfContact = event.type == EV_ABS && event.code > ABS_MT_SLOT;
  frame.hasContact |= isOfContact;
  const std::pair control(isOfContact ? frame.slot : kNoSlot, event.type << 16 | event.code);
  if (frame.controls.insert(control).second) return;
  const bool isNextPacket = isOfContact && _hasTimes && !_slotted.contains(next.device);
  out.push_back(syncAt(next.device, frame.time, isNextPacket ? SYN_MT_REPORT : SYN_REPORT));
  isNextPacket ? endPacket() : frame.controls.clear();
  frame.controls.insert(control);
  _hasRestored = true;
}

void SyncRestorer::closeFrames(std::vector<DeviceEvent>& out) {
  for (const auto& [device, frame] : std::exchange(_open, {})) out.push_back(syncAt(device, frame.time));
}

void SyncRestorer::forget(std::size_t device) {
  _open.erase(device);
  _slotted.erase(device);
  _markingLifts.erase(device);
}

}  // namespace inputbus::recording
